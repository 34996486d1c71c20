#include "core/PythonBlock.h"

#include <QList>
#include <QRegularExpression>

#include <algorithm>

namespace reins {

namespace {

struct FencedBlock
{
    QString language;
    qsizetype linesBefore = 0;
    QString code;
};

/// The quotes of the Python string that is still open after a line, given those that were open before it.
QStringView quotesOpenAfter(QStringView line, QStringView open)
{
    for (qsizetype at = 0; at < line.size(); ++at) {
        const QChar character = line[at];
        if (open.isEmpty() && character == u'#')
            break;
        if (open.isEmpty() && (character == u'"' || character == u'\'')) {
            const QStringView triple = character == u'"' ? QStringView(uR"(""")") : QStringView(u"'''");
            open = line.sliced(at).startsWith(triple) ? triple : triple.first(1);
            at += open.size() - 1;
        } else if (!open.isEmpty() && character == u'\\') {
            ++at;
        } else if (!open.isEmpty() && line.sliced(at).startsWith(open)) {
            at += open.size() - 1;
            open = {};
        }
    }
    return open.size() > 1 || line.endsWith(u'\\') ? open : QStringView();
}

bool namesPython(const QString &language)
{
    return language == "py" || language.startsWith("python");
}

QList<FencedBlock> fencedBlocksOf(const QString &text)
{
    QList<FencedBlock> blocks;
    bool inBlock = false;
    qsizetype indent = 0;
    qsizetype number = 0;
    QStringView quotes;
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        ++number;
        if (quotes.isEmpty() && line.trimmed().startsWith(u"```")) {
            inBlock = !inBlock;
            indent = line.indexOf(u'`');
            if (inBlock)
                blocks.append({line.toString().remove(u'`').trimmed().toLower(), number, {}});
            continue;
        }
        quotes = quotesOpenAfter(line, quotes);
        if (inBlock)
            blocks.last()
                .code.append(line.left(indent).trimmed().isEmpty() ? line.mid(indent) : line)
                .append(u'\n');
    }
    return blocks;
}

} // namespace

Result<std::optional<QString>> fencedPythonBlock(const QString &text)
{
    QList<FencedBlock> blocks = fencedBlocksOf(text);
    if (blocks.isEmpty())
        return std::nullopt;
    const bool labelled = std::ranges::any_of(blocks, namesPython, &FencedBlock::language);
    blocks.removeIf([labelled](const FencedBlock &block) {
        return block.code.trimmed().isEmpty()
               || (labelled ? !namesPython(block.language) : !block.language.isEmpty());
    });
    if (blocks.size() != 1) {
        return failure(
            "The file has Markdown fences but not one clear Python block, so nothing was run. Write it "
            "again with Python code only.");
    }
    return QString(blocks.first().linesBefore, u'\n') + blocks.first().code;
}

bool isBarePython(QString text)
{
    static const QRegularExpression stringOrComment(
        R"re(#.*|("""|\'{3})(?:[^"'\\]++|\\[\s\S]|(?!\1)["'])*+\1|"(?:[^"\\\n]++|\\[\s\S])*+"|'(?:[^'\\\n]++|\\[\s\S])*+')re");
    static const QString name =
        R"((?!(?:and|as|assert|async|await|case|class|def|del|elif|else|except|for|from|)"
        R"(global|if|import|in|is|lambda|match|nonlocal|not|or|raise|return|type|while|)"
        R"(with|yield)\b)\w++)";
    static const QRegularExpression prose(R"(["'`?$]|!(?!=)|\b)" + name + "[ \t]++" + name);
    static const QRegularExpression statement(R"(\w\(|=|^import )", QRegularExpression::MultilineOption);
    text.replace(stringOrComment, "[]");
    return text.contains(statement) && !text.contains(prose);
}

} // namespace reins
