#pragma once

#include "events/Spending.h"
#include "projection/RequestIndex.h"

#include <set>

namespace reins {

struct CommandRow
{
    /// "ok", "failed" or "rejected"; empty while there is no result.
    [[nodiscard]] QString outcome() const;
    [[nodiscard]] QString output() const { return result ? result->result.output : QString(); }

    EffectKey effect;
    /// With the arguments as the user left them.
    CommandCall call;
    std::optional<ResultEvent> result;
};

struct StepRow
{
    int number = 0;
    qint64 lastSeq = 0;
    /// What the user said or answered.
    QStringList said;
    QList<CommandRow> commands;
    Spending spent;
};

/// What a run's events come to: its totals, steps, model calls and commands. The window, the command line,
/// exports, comparisons and trials all read one of these, so they cannot disagree. Add the events in order.
class RunProjection
{
public:
    /// A reader that follows a run keeps only the latest step, and no model calls, so that it does not grow.
    enum class Keep : quint8 { LatestStep, Everything };

    explicit RunProjection(Keep keep = Keep::LatestStep)
        : m_keep(keep)
    {
    }

    void add(const Event &event);

    [[nodiscard]] const Spending &spent() const { return m_spent; }
    /// From each start or resume to its end, or to the latest event.
    [[nodiscard]] double secondsRunning() const { return static_cast<double>(m_runningMs) / 1000; }
    /// The last in which the agent did something, or 0.
    [[nodiscard]] int currentStep() const { return m_currentStep; }
    /// How many had ended when the user last sent a message.
    [[nodiscard]] int stepsBeforeMessage() const { return m_stepsBeforeMessage; }
    /// Nothing before the first end, and again after a resume.
    [[nodiscard]] const std::optional<EndEvent> &end() const { return m_end; }
    /// Why the run is not running, if it did not finish.
    [[nodiscard]] StopCause stopCause() const;
    /// Those that the agent added or changed, and that have not been deleted or rewound since. Sorted.
    [[nodiscard]] QStringList filesMade() const { return {m_filesMade.begin(), m_filesMade.end()}; }

    [[nodiscard]] const QMap<int, StepRow> &steps() const { return m_steps; }
    /// That of the latest event.
    [[nodiscard]] StepRow latestStep() const { return m_steps.value(m_latestStep); }
    [[nodiscard]] const RequestIndex &requests() const { return m_requests; }

private:
    void addFiles(const FilesEvent &files);

    Keep m_keep;
    Spending m_spent;
    qint64 m_runningMs = 0;
    /// Of the latest event, while the run is running.
    std::optional<qint64> m_lastTime;
    int m_currentStep = 0;
    int m_latestStep = 0;
    int m_stepsBeforeMessage = 0;
    std::optional<EndEvent> m_end;
    std::set<QString> m_filesMade;
    QMap<int, StepRow> m_steps;
    RequestIndex m_requests;
};

} // namespace reins
