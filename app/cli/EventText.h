#pragma once

#include "core/Event.h"
#include "core/Hold.h"

namespace reins::cli {

/// `type`, `run` and `step`, and then the event's data.
QByteArray eventJson(const Event &event);

/// Empty for an event that a reader can do without. Long values are shortened.
QString eventText(const Event &event);

/// What one step's model calls came to.
struct StepUsage
{
    int calls = 0;
    Usage usage;
    /// Nothing once a call's price is unknown.
    std::optional<double> cost = 0;
};
QString usageText(const StepUsage &step);

/// All that the user needs to decide. Nothing is shortened.
QString holdText(const Hold &hold);

/// A label with text beside it. Every line is indented, so foreign text cannot pass for a line of ours.
QString labelledRow(const QString &label, QString text);

// These take the data of a Reply event.
QString replyRow(const QString &label, const QJsonObject &reply);
/// Its tokens, times and cost.
QString replyFigures(const QJsonObject &data);

} // namespace reins::cli
