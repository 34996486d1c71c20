#include "workspace/Merge.h"

#include "workspace/Git.h"

#include <git2.h>

namespace reins {

static git_merge_file_input mergeInputOf(const QByteArray &text)
{
    return {.version = GIT_MERGE_FILE_INPUT_VERSION, .ptr = text.constData(), .size = size_t(text.size())};
}

std::optional<MergedText> mergeTexts(const QByteArray &base, const QByteArray &mine, const QByteArray &theirs,
                                     Conflicts conflicts)
{
    if (base.contains('\0') || mine.contains('\0') || theirs.contains('\0'))
        return std::nullopt;
    startLibGit2();
    const auto merge = [&](git_merge_file_favor_t favour) -> std::optional<MergedText> {
        const git_merge_file_options options{.version = GIT_MERGE_FILE_OPTIONS_VERSION,
                                             .our_label = "yours",
                                             .their_label = "fork",
                                             .favor = favour};
        const std::array inputs{mergeInputOf(base), mergeInputOf(mine), mergeInputOf(theirs)};
        git_merge_file_result result{};
        if (git_merge_file(&result, inputs.data(), &inputs[1], &inputs[2], &options) != 0)
            return std::nullopt;
        MergedText merged{QByteArray(result.ptr, qsizetype(result.len)),
                          result.automergeable == 0 || favour != GIT_MERGE_FILE_FAVOR_NORMAL};
        git_merge_file_result_free(&result);
        return merged;
    };
    std::optional<MergedText> merged = merge(GIT_MERGE_FILE_FAVOR_NORMAL);
    if (merged && merged->hadConflicts && conflicts != Conflicts::Marked)
        merged =
            merge(conflicts == Conflicts::Mine ? GIT_MERGE_FILE_FAVOR_OURS : GIT_MERGE_FILE_FAVOR_THEIRS);
    return merged;
}

} // namespace reins
