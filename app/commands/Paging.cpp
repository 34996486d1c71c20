#include "commands/Paging.h"

#include "util/TextPage.h"

namespace reins {

Result<CommandResult> pageAskedFor(const QString &text, const QJsonObject &args, const QString &remarks,
                                   const QString &file)
{
    constexpr qsizetype mostCharacters = 60'000;
    const qint64 first = std::max<qint64>(1, args.value("offset").toInteger());
    if (const qsizetype lines = countLines(text); first > lines)
        return failure(QString("The offset is past the last line, which is %1.").arg(lines) + remarks);
    TextPage page = TextPage::of(text, first, args.value("limit").toInteger(), mostCharacters);
    page.span.file = file;
    return CommandResult{.output = page.text + remarks, .data = {{"page", page.span.toJson()}}};
}

} // namespace reins
