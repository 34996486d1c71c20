#pragma once

#include "chat/Chat.h"
#include "util/Result.h"

#include <QSet>

namespace reins {

/// In characters. Everything here takes linear time, and objects nest at most 64 deep.
inline constexpr qsizetype longestJsonReply = 8'000'000;

/// The objects that a model wrote, in order, with the prose and fences around them left out.
struct FoundJson
{
    QList<QJsonObject> objects;
    QSet<QString> doubtfulStrings;

    /// Call this on the values that will be acted on. It fails if one holds a path such as "C:\Users\tom",
    /// where a backslash could be meant either way.
    [[nodiscard]] Result<> checkBackslashes(const QJsonValue &value) const;
};

/// What follows a leading <think> block, which may lack its opening tag. Empty while the block is still open.
/// Tags inside the strings of a JSON object are left alone.
QStringView withoutReasoning(QStringView reply);
/// What withoutReasoning() leaves out, without its tags.
QString leadingReasoning(QStringView reply);

/// Reads JSON as models write it: `findJson(withoutReasoning(reply.text), reply.finish)`. Missing braces at
/// the end are forgiven only after Finish::Stop. One broken object fails the whole text, since it may be the
/// one that was meant, and the failure tells the model what to mend.
Result<FoundJson> findJson(QStringView text, Finish finish);

/// The objects of a text that is still arriving, the last as far as it goes. For display only.
QList<QJsonObject> findPartialJson(QStringView text);

} // namespace reins
