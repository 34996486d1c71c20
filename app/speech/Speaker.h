#pragma once

#include "events/Event.h"
#include "util/Async.h"

#include <QHash>
#include <QThread>

#include <functional>

namespace reins {

class Voice;

/// Reads aloud the line that an agent has for the user. Give it live events only. A run is heard if its
/// options say so, unless the user has since switched it the other way.
class Speaker : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;
    ~Speaker() override;
    Q_DISABLE_COPY_MOVE(Speaker)

    void take(const Event &event);
    /// `byOptions` is what the run's options say.
    [[nodiscard]] bool isOn(const QString &run, bool byOptions) const
    {
        return m_switched.value(run, byOptions);
    }
    void setOn(const QString &run, bool on);
    /// Ends when the last line has been heard, or after half a minute.
    Task<> finish(std::stop_token stop);

signals:
    void began(const QString &line);
    /// Speech is now off for the run.
    void failed(const QString &problem);

private:
    /// An empty line only makes the voice ready.
    void say(const QString &run, const QString &line);
    void post(const std::function<void()> &work);

    // These run on the voice's own thread, since a speech service can take seconds to start.
    bool openVoice();
    void closeVoice();
    void fail(const QString &problem);

    QHash<QString, bool> m_byOptions;
    QHash<QString, bool> m_switched;
    QThread m_thread;
    QObject *m_worker = nullptr;
    /// Belongs to the thread. Null while nothing is to be heard.
    Voice *m_voice = nullptr;
    QString m_lastRun;
};

} // namespace reins
