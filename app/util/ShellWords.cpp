#include "util/ShellWords.h"

#include "util/Tr.h"

#include <span>

#include <wordexp.h>

namespace reins {

Result<QStringList> shellWordsOf(QString line)
{
    // A pattern would be matched in our own folder, and not in the command's.
    const QString patterns = "*?[";
    const QString standIns = QString::fromUtf16(u"\uF700\uF701\uF702");
    for (qsizetype place = 0; place < patterns.size(); ++place)
        line.replace(patterns[place], standIns[place]);
    wordexp_t expansion{};
    if (wordexp(line.trimmed().toUtf8().constData(), &expansion, WRDE_NOCMD) != 0)
        return failure(Tr::tr("The command has an open quote, or one of | & ; < > ( ) { } outside quotes. "
                              "For a pipeline, write sh -c '…'."));
    QStringList words;
    for (const char *word : std::span(expansion.we_wordv, expansion.we_wordc)) {
        words.append(QString::fromUtf8(word));
        for (qsizetype place = 0; place < patterns.size(); ++place)
            words.last().replace(standIns[place], patterns[place]);
    }
    wordfree(&expansion);
    return words;
}

} // namespace reins
