#include "ui/rewind/ConsentBanner.h"

#include "engine/program/ProgramPlan.h"
#include "session/RunSession.h"

#include <QPushButton>

namespace reins {

ConsentBanner::ConsentBanner(RunSession *session, QWidget *parent)
    : Banner(parent)
{
    setObjectName("programConsent");
    const RunOptions options = session->options().value_or(RunOptions());
    if (const Result<> trusted = options.isProgram() ? checkTrusted(options.program) : Result<>(); !trusted)
        showMessage(Tone::Warning, trusted.error());
    connect(addButton(tr("Let it run in the sandbox"), "trustProgram"), &QPushButton::clicked, this,
            [this, session] {
                onReady(session->engine()->trustProgram(session->id()), this, [this](const Result<> &kept) {
                    showMessage(Tone::Bad, kept ? QString() : kept.error());
                    if (kept)
                        emit agreed();
                });
            });
}

} // namespace reins
