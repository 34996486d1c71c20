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

} // namespace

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
