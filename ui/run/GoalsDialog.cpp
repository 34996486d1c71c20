#include "ui/run/GoalsDialog.h"

#include "session/RunSession.h"
#include "strategies/Registry.h"
#include "ui/common/AgentForm.h"
#include "ui/common/Banner.h"
#include "ui/common/ParagraphEdit.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>

namespace reins {

GoalsDialog::GoalsDialog(RunSession *session, const RunOptions &options, QWidget *parent)
    : QDialog(parent)
{
    setObjectName("goalsDialog");
    setWindowTitle(tr("Change Goals"));
    auto *form = new AgentForm;
    auto *problem = new Banner;
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *apply = buttons->addButton(tr("Change goals"), QDialogButtonBox::AcceptRole);
    apply->setObjectName("applyGoals");

    auto *layout = new QVBoxLayout(this);
    const StrategyGuide &guide = guideFor(options.strategy);
    const bool addsToTask = !guide.hasAgent && !options.task.isEmpty();
    if (!guide.hasAgent)
        form->hideNameAndRole();
    if (addsToTask) {
        auto *task = new ParagraphEdit(1, 6);
        task->setObjectName("standingTask");
        task->setAccessibleName(guide.taskLabel);
        task->setValue(options.task);
        task->setReadOnly(true);
        layout->addWidget(new QLabel(tr("What you asked for stands:")));
        layout->addWidget(task);
    }
    layout->addWidget(new QLabel(addsToTask ? tr("These are added to it from the next step on.")
                                            : tr("The agent takes these up at its next step.")));
    layout->addWidget(form, 1);
    layout->addWidget(problem);
    layout->addWidget(buttons);
    resize(560, 400);

    const auto finish = [this, problem](const Result<> &changed) {
        if (changed)
            accept();
        else
            problem->showMessage(Tone::Bad, changed.error());
    };
    connect(form, &AgentForm::changed, this, [=] {
        apply->setEnabled(addsToTask ? form->agent() != options.agent : !form->agent().goals.isEmpty());
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this,
            [this, form, finish, engine = session->engine(), run = session->id()] {
                onReady(engine->changeAgent(run, form->agent()), this, finish);
            });
    form->setAgent(options.agent);
    form->setFocus();
}

} // namespace reins
