#include "workspace/Diff.h"

#include "workspace/Git.h"

#include <git2.h>

namespace reins {

namespace {

int appendDiffHunk(const git_diff_delta * /*delta*/, const git_diff_hunk *hunk, void *text)
{
    static_cast<QByteArray *>(text)->append(static_cast<const char *>(hunk->header),
                                            qsizetype(hunk->header_len));
    return 0;
}

int appendDiffLine(const git_diff_delta * /*delta*/, const git_diff_hunk * /*hunk*/,
                   const git_diff_line *line, void *text)
{
    auto &diff = *static_cast<QByteArray *>(text);
    // The other origins stand for "No newline at end of file", which brings its own mark.
    if (line->origin == GIT_DIFF_LINE_CONTEXT || line->origin == GIT_DIFF_LINE_ADDITION
        || line->origin == GIT_DIFF_LINE_DELETION)
        diff.append(line->origin);
    diff.append(line->content, qsizetype(line->content_len));
    return 0;
}

/// A line with each word, and each space, on a line of its own.
struct WordLines
{
    explicit WordLines(const QByteArray &line)
    {
        for (qsizetype start = 0; start < line.size(); start = offsets.constLast()) {
            const qsizetype space = line.indexOf(' ', start);
            offsets.append(space < 0 ? line.size() : std::max(space, start + 1));
            text += line.sliced(start, offsets.constLast() - start) + '\n';
        }
    }

    /// A hunk's lines count from 1, but one with none names the line before it.
    [[nodiscard]] ByteSpan spanOf(int first, int count) const
    {
        const qsizetype start = offsets.at(count == 0 ? first : first - 1);
        return {start, count == 0 ? 0 : offsets.at(first - 1 + count) - start};
    }

    QByteArray text;
    QList<qsizetype> offsets{0};
};

int collectDiffHunk(const git_diff_delta * /*delta*/, const git_diff_hunk *hunk, void *hunks)
{
    static_cast<QList<git_diff_hunk> *>(hunks)->append(*hunk);
    return 0;
}

/// A hunk's lines count from 1, but one with none names the line before it.
ByteSpan spanOfLines(const QByteArray &text, int first, int count)
{
    const auto skip = [&text](qsizetype from, int lines) {
        for (; lines > 0 && from < text.size(); --lines)
            from = text.indexOf('\n', from) < 0 ? text.size() : text.indexOf('\n', from) + 1;
        return from;
    };
    const qsizetype start = skip(0, count == 0 ? first : first - 1);
    return {start, skip(start, count) - start};
}

} // namespace

QList<std::pair<ByteSpan, ByteSpan>> changedWords(const QByteArray &before, const QByteArray &after)
{
    const WordLines old(before);
    const WordLines now(after);
    startLibGit2();
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_FORCE_TEXT;
    options.context_lines = 0;
    // The space between two changed words belongs to the change.
    options.interhunk_lines = 1;
    QList<git_diff_hunk> hunks;
    git_diff_buffers(old.text.constData(), size_t(old.text.size()), nullptr, now.text.constData(),
                     size_t(now.text.size()), nullptr, &options, nullptr, nullptr, collectDiffHunk, nullptr,
                     &hunks);
    QList<std::pair<ByteSpan, ByteSpan>> changes;
    for (const git_diff_hunk &hunk : std::as_const(hunks))
        changes.append(
            {old.spanOf(hunk.old_start, hunk.old_lines), now.spanOf(hunk.new_start, hunk.new_lines)});
    return changes;
}

std::optional<QByteArray> withoutHunk(const QByteArray &before, const QByteArray &after, int hunk)
{
    startLibGit2();
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_FORCE_TEXT;
    QList<git_diff_hunk> hunks;
    git_diff_buffers(before.constData(), size_t(before.size()), nullptr, after.constData(),
                     size_t(after.size()), nullptr, &options, nullptr, nullptr, collectDiffHunk, nullptr,
                     &hunks);
    if (hunk < 0 || hunk >= hunks.size())
        return std::nullopt;
    const ByteSpan old = spanOfLines(before, hunks[hunk].old_start, hunks[hunk].old_lines);
    const ByteSpan now = spanOfLines(after, hunks[hunk].new_start, hunks[hunk].new_lines);
    return QByteArray(after).replace(now.start, now.length, before.sliced(old.start, old.length));
}

QString unifiedDiff(const QByteArray &before, const QByteArray &after, const QString &path)
{
    if (before == after)
        return {};
    const QString header = QString("--- a/%1\n+++ b/%1\n").arg(path);
    if (before.contains('\0') || after.contains('\0'))
        return header + "Binary files differ\n";

    startLibGit2();
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_FORCE_TEXT;
    QByteArray hunks;
    if (git_diff_buffers(before.constData(), size_t(before.size()), nullptr, after.constData(),
                         size_t(after.size()), nullptr, &options, nullptr, nullptr, appendDiffHunk,
                         appendDiffLine, &hunks)
        != 0)
        return header + "Files differ\n";
    return header + QString::fromUtf8(hunks);
}

} // namespace reins
