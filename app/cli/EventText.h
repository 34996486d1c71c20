#pragma once

#include "events/Event.h"
#include "events/Hold.h"
#include "events/Spending.h"

#include <nlohmann/json_fwd.hpp>

namespace reins::cli {

/// `type`, `run` and `step`, and then the event's data.
nlohmann::ordered_json eventJson(const Event &event);

/// Empty for an event that a reader can do without. Long values are shortened.
QString eventText(const Event &event);

/// What one step's model calls came to.
QString usageText(const Spending &step);

/// All that the user needs to decide. Nothing is shortened.
QString holdText(const Hold &hold);

/// A label with text beside it. Every line is indented, so foreign text cannot pass for a line of ours.
QString labelledRow(const QString &label, QString text);

QString replyRow(const QString &label, const ChatReply &reply);
/// Its tokens, times and cost.
QString replyFigures(const ReplyEvent &call);

} // namespace reins::cli
