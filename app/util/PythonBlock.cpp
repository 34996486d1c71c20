#include "util/PythonBlock.h"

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

struct LineEnd
{
    /// Those of the Python string that is still open.
    QStringView quotes;
    bool inComment = false;
};

/// Takes the quotes that were open before the line.
LineEnd endOfPythonLine(QStringView line, QStringView open)
{
    for (qsizetype at = 0; at < line.size(); ++at) {
        const QChar character = line[at];
        if (open.isEmpty() && character == u'#')
            return {.inComment = true};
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
    return {.quotes = open.size() > 1 || line.endsWith(u'\\') ? open : QStringView()};
}

bool namesPython(const QString &language)
{
    return language == "py" || language.startsWith("python");
}

/// The mark of a fence that has a line to itself.
QStringView fenceStarting(QStringView line)
{
    static const QRegularExpression tildes(R"(^~{3,} *(?:python3?|py|bash|sh|text)?$)",
                                           QRegularExpression::CaseInsensitiveOption);
    line = line.trimmed();
    const bool isFence =
        line.startsWith(u"```") || (line.startsWith(u"~~~") && line.toString().contains(tildes));
    return isFence ? line.first(3) : QStringView();
}

QList<FencedBlock> fencedBlocksOf(const QString &text)
{
    QList<FencedBlock> blocks;
    QStringView openFence;
    qsizetype indent = 0;
    qsizetype number = 0;
    QStringView quotes;
    for (QStringView line : QStringView(text).tokenize(u'\n')) {
        ++number;
        if (const QStringView fence = fenceStarting(line); quotes.isEmpty() && !fence.isEmpty()) {
            indent = line.indexOf(fence);
            if (openFence.isEmpty())
                blocks.append({line.toString().remove(fence.first()).trimmed().toLower(), number, {}});
            openFence = openFence.isEmpty() ? fence : QStringView();
            continue;
        }
        const LineEnd end = endOfPythonLine(line, quotes);
        quotes = end.quotes;
        // Python has no backticks outside strings and comments, so these are a fence on another text's line.
        const QStringView loose = quotes.isEmpty() && !end.inComment ? line.trimmed() : QStringView();
        if (openFence.isEmpty()) {
            if (loose.endsWith(u"```python", Qt::CaseInsensitive)) {
                blocks.append({"python", number, {}});
                openFence = u"```";
                indent = 0;
            }
            continue;
        }
        if (loose.endsWith(u"```")) {
            line = line.first(line.lastIndexOf(u"```"));
            openFence = {};
        }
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
    const auto differs = [&blocks](const FencedBlock &block) { return block.code != blocks.first().code; };
    if (blocks.isEmpty() || std::ranges::any_of(blocks, differs)) {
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
