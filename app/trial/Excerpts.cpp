#include "trial/Excerpts.h"

#include "strategies/ResultFrame.h"
#include "util/Json.h"

#include <QRegularExpression>

namespace reins::trial {

QString excerptOf(QString text, qsizetype longest)
{
    text = keptInResultFrame(text);
    return text.size() <= longest ? text
                                  : QString(text.left(longest / 2) + "\n[...]\n" + text.right(longest / 2));
}

QString actionText(const Event &event, qsizetype longest)
{
    if (const auto *command = event.as<CommandEvent>())
        return "$ " + command->call.name + ' ' + excerptOf(toDisplayText(command->call.args), longest);
    if (const auto *done = event.as<ResultEvent>())
        return excerptOf(done->result.output, longest);
    const Note *note = event.asNote(Note::Kind::Unusable);
    return note ? QString("An unusable reply: " + excerptOf(note->text, longest / 3)) : QString();
}

QString withoutPlaceholders(QString text)
{
    static const QRegularExpression doubled(R"(\{(?=\{))");
    return text.replace(doubled, "{ ");
}

} // namespace reins::trial
