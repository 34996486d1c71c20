#include "web/Relevance.h"

#include "util/SearchWords.h"

#include <QHash>
#include <QMap>
#include <QSet>

#include <cmath>
#include <numeric>

namespace reins {

/// Crude, but it lets "prices" find "price" and "migration" find "migrate".
static QStringList wordStems(const QString &text)
{
    constexpr qsizetype stemLength = 6;
    QStringList words = searchWords(text);
    for (QString &word : words) {
        if (word.size() > 3 && word.endsWith('s'))
            word.chop(1);
        if (word.back().isLetter())
            word.truncate(stemLength);
    }
    return words;
}

QList<qsizetype> rankByRelevance(const QStringList &texts, const QString &question)
{
    constexpr double saturation = 1.2;
    const QStringList asked = wordStems(question);
    const QSet<QString> wanted(asked.begin(), asked.end());
    QMap<QString, QHash<qsizetype, int>> occurrences;
    for (qsizetype index = 0; index < texts.size(); ++index) {
        for (const QString &word : wordStems(texts.at(index))) {
            if (wanted.contains(word))
                ++occurrences[word][index];
        }
    }

    QList<double> scores(texts.size());
    for (const QHash<qsizetype, int> &counts : std::as_const(occurrences)) {
        const auto holders = static_cast<double>(counts.size());
        const double rarity =
            std::log(1 + ((static_cast<double>(texts.size()) - holders + 0.5) / (holders + 0.5)));
        for (auto count = counts.begin(); count != counts.end(); ++count)
            scores[count.key()] += rarity * count.value() / (count.value() + saturation);
    }
    QList<qsizetype> order(texts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&scores](qsizetype index) { return std::pair(-scores.at(index), index); });
    return order;
}

} // namespace reins
