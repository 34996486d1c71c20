#include "engine/state/SeenFiles.h"

#include "chat/Chat.h"

namespace reins {

void SeenFiles::see(const Event &event)
{
    const auto *note = event.as<Note>();
    const auto *call = event.as<ReplyEvent>();
    if (const auto *done = event.as<ResultEvent>()) {
        seeResult(done->result.data, !done->hidden.isEmpty());
    } else if (const auto *cut = note ? std::get_if<PageSpan>(&note->details) : nullptr) {
        for (Read &read : m_notYetShown) {
            if (read.page.file == cut->file && read.page.first == cut->first)
                read.page.last = std::min(read.page.last, cut->last);
        }
    } else if (call && call->reply.finish != Finish::Overflow && call->purpose == "step") {
        for (const Read &read : std::exchange(m_notYetShown, {}))
            show(read);
    }
}

void SeenFiles::seeResult(const QJsonValue &data, bool hasMarks)
{
    const std::optional<FileAccess> access = FileAccess::fromJson(data["file"]);
    if (!access)
        return;
    const auto known = m_files.find(access->path);
    switch (access->kind) {
    case FileAccess::Kind::Read:
        if (const std::optional<PageSpan> page = PageSpan::fromJson(data["page"])) {
            m_notYetShown.append({access->version, *page});
            if (hasMarks)
                m_withSecrets.insert(access->path);
            else if (page->first == 1)
                m_withSecrets.remove(access->path);
        }
        break;
    case FileAccess::Kind::Written:
        m_files.insert(access->path, {.version = access->version,
                                      .isOwn = access->before.isEmpty()
                                               || (known != m_files.end() && known->isOwn
                                                   && known->version == access->before)});
        m_notYetShown.removeIf([&access](const Read &read) { return read.page.file == access->path; });
        break;
    case FileAccess::Kind::Edited:
        // The lines have moved, so a part that was seen no longer counts.
        if (known != m_files.end() && known->version == access->before) {
            known->version = access->version;
            known->pages.clear();
            known->firstUnseenLine = std::min<qint64>(known->firstUnseenLine, 1);
        }
        break;
    }
}

void SeenFiles::show(const Read &read)
{
    Seen &seen = m_files[read.page.file];
    if (seen.version != read.version)
        seen = {.version = read.version, .firstUnseenLine = 1};
    if (seen.firstUnseenLine == 0)
        return;
    seen.pages[read.page.first] = std::max(seen.pages.value(read.page.first), read.page.last);
    while (!seen.pages.isEmpty() && seen.pages.firstKey() <= seen.firstUnseenLine)
        seen.firstUnseenLine = std::max(seen.firstUnseenLine, seen.pages.take(seen.pages.firstKey()) + 1);
    if (seen.firstUnseenLine > read.page.total)
        seen.firstUnseenLine = 0;
}

KnownFile SeenFiles::of(const QString &path) const
{
    const Seen seen = m_files.value(path);
    return {.version = seen.version,
            .firstUnseenLine = seen.firstUnseenLine,
            .isOwn = seen.isOwn,
            .hasSecrets = m_withSecrets.contains(path)};
}

} // namespace reins
