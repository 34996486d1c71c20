#include "ui/run/GoalsDialog.h"

#include "core/Async.h"
#include "ui/common/AgentForm.h"
#include "ui/common/Banner.h"
#include "ui/run/RunSession.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>

namespace reins {

GoalsDialog::GoalsDialog(RunSession *session, const AgentProfile &agent, QWidget *parent)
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
    layout->addWidget(new QLabel(tr("The agent takes these up at its next step.")));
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
    connect(form, &AgentForm::changed, this,
            [form, apply] { apply->setEnabled(!form->agent().goals.isEmpty()); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this,
            [this, form, finish, engine = session->engine(), run = session->id()] {
                onReady(engine->changeAgent(run, form->agent()), this, finish);
            });
    form->setAgent(agent);
}

} // namespace reins
