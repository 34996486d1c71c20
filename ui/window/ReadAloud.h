#pragma once

#include "ui/common/Banner.h"

namespace reins {

class RunFeed;
class RunSession;
class Speaker;

/// The menu's switch for speech. It is the banner that says why nothing can be spoken.
class ReadAloud : public Banner
{
    Q_OBJECT

public:
    explicit ReadAloud(const RunFeed *feed);

    [[nodiscard]] QAction *action() const { return m_action; }
    /// Null for none.
    void setShownRun(const RunSession *session);

private:
    void refresh();

    Speaker *m_speaker;
    QAction *m_action;
    QString m_run;
    bool m_speaksByDefault = false;
};

} // namespace reins
