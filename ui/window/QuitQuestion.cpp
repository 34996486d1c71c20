#include "ui/window/QuitQuestion.h"

#include "util/Tr.h"

#include <QMessageBox>
#include <QPushButton>

namespace reins {

static QString consequenceOfQuitting(qsizetype liveRuns, bool hasProgram)
{
    if (hasProgram)
        return Tr::tr("A recorded program is running. It will be ended, and any other run will be paused.");
    return liveRuns == 1
               ? Tr::tr("A run is under way. It will be paused, and you can resume it later.")
               : Tr::tr("%1 runs are under way. They will be paused, and you can resume them later.")
                     .arg(liveRuns);
}

void askBeforeQuitting(QWidget *window, qsizetype liveRuns, bool hasProgram,
                       const std::function<void()> &quit)
{
    auto *question =
        new QMessageBox(QMessageBox::Question, Tr::tr("Quit Reins"),
                        consequenceOfQuitting(liveRuns, hasProgram), QMessageBox::Cancel, window);
    question->setObjectName("quitQuestion");
    question->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton *agree = question->addButton(
        hasProgram ? Tr::tr("End it and quit") : Tr::tr("Pause and quit"), QMessageBox::AcceptRole);
    agree->setObjectName("pauseAndQuit");
    question->setDefaultButton(agree);
    QObject::connect(agree, &QPushButton::clicked, window, quit, Qt::QueuedConnection);
    question->open();
}

} // namespace reins
