#include "util/SearchWords.h"

#include <QSet>

namespace reins {

static bool isUnspacedScript(QChar character)
{
    const QChar::Script script = character.script();
    return script == QChar::Script_Han || script == QChar::Script_Hiragana || script == QChar::Script_Katakana
           || script == QChar::Script_Thai;
}

static bool isFillerWord(const QString &word)
{
    static const QSet<QString> fillers = [] {
        const QStringList words = QString("a about after all also an and any are as at be been but by can "
                                          "could did do does for from had "
                                          "has have he her his how i if in into is it its me my no not now "
                                          "of on or our s she should so t "
                                          "than that the their them then there these they this to up us was "
                                          "we were what when where which "
                                          "who why will with would you your")
                                      .split(' ');
        return QSet<QString>(words.begin(), words.end());
    }();
    return fillers.contains(word);
}

QStringList searchWords(const QString &text)
{
    constexpr qsizetype longestWord = 64;
    const QString folded = text.toCaseFolded();
    QStringList words;
    for (qsizetype start = 0, end = 0; start < folded.size(); start = std::max(end, start + 1)) {
        const bool unspaced = isUnspacedScript(folded.at(start));
        const auto continues = [unspaced](QChar character) {
            return (character.isLetterOrNumber() || character.isMark())
                   && isUnspacedScript(character) == unspaced;
        };
        end = std::find_if_not(folded.begin() + start, folded.end(), continues) - folded.begin();
        if (unspaced && end - start > 1) {
            for (qsizetype pair = start; pair + 1 < end; ++pair)
                words.append(folded.sliced(pair, 2));
        } else if (const QString word = folded.sliced(start, std::min(end - start, longestWord));
                   !word.isEmpty() && !isFillerWord(word)) {
            words.append(word);
        }
    }
    return words;
}

QStringList splitIntoParts(const QString &text, qsizetype length)
{
    length = std::max<qsizetype>(length, 2);
    QStringList parts;
    QStringView rest(text);
    while (rest.size() > length) {
        qsizetype cut = rest.at(length).isLowSurrogate() ? length - 1 : length;
        for (const QStringView boundary : {u"\n\n", u"\n", u". ", u"。", u" "}) {
            if (const qsizetype found = rest.first(length).lastIndexOf(boundary); found >= length / 2) {
                cut = found + boundary.size();
                break;
            }
        }
        parts.append(rest.first(cut).toString());
        rest = rest.sliced(cut);
    }
    if (!rest.isEmpty())
        parts.append(rest.toString());
    return parts;
}

} // namespace reins
