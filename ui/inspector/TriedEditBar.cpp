#include "ui/inspector/TriedEditBar.h"

#include "events/RequestEdits.h"
#include "prompts/Prompts.h"
#include "ui/common/FormParts.h"
#include "ui/templates/TemplateSaver.h"

#include <QBoxLayout>
#include <QPushButton>

namespace reins {

static QMap<QString, QString> templatesOfRun(const RunOptions &options, const QString &dataFolder)
{
    const Prompts prompts(TemplateFolder(dataFolder).path(), options.templates);
    QMap<QString, QString> texts;
    for (const QString &name : TemplateFolder::names())
        texts.insert(name, prompts.source(name));
    for (const LastingEdit &edit : options.lastingEdits) {
        if (edit.kind == LastingEdit::Kind::Template && texts.contains(edit.name)
            && texts.value(edit.name) == edit.before)
            texts.insert(edit.name, edit.after);
    }
    return texts;
}

TriedEditBar::TriedEditBar(const ChatRequest &original, const RunOptions &options, const QString &dataFolder,
                           QWidget *parent)
    : QWidget(parent)
    , m_held{.exchange = {original}, .templates = templatesOfRun(options, dataFolder)}
    , m_revert(makeButton(tr("&Revert"), "revertTry"))
    , m_fork(makeButton(tr("&Fork…"), "forkWithEdit"))
    , m_trial(makeButton(tr("Put to a &trial…"), "tryEditInTrial"))
    , m_save(makeButton(tr("Save as my tem&plate"), "saveTriedTemplate"))
    , m_saver(new TemplateSaver(dataFolder))
{
    m_revert->setIcon(themedIcon("undo"));
    m_fork->setIcon(themedIcon("fork"));
    m_fork->setToolTip(tr("Carry on from this step in a new run, with your edit"));
    m_trial->setIcon(themedIcon("goal"));
    m_trial->setToolTip(tr("Run the task from this step several times, without your edit and with it"));
    m_save->setIcon(themedIcon("save"));
    m_save->setToolTip(tr("Use your wording in all later runs. What was filled in cannot be saved."));

    auto *buttons = new QHBoxLayout;
    buttons->addWidget(m_revert);
    buttons->addStretch();
    buttons->addWidget(m_fork);
    buttons->addWidget(m_trial);
    buttons->addWidget(m_save);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_saver);
    layout->addLayout(buttons);

    connect(m_revert, &QPushButton::clicked, this, &TriedEditBar::revertWanted);
    connect(m_fork, &QPushButton::clicked, this,
            [this] { emit forkWanted(planEdit(m_held, m_edited, EditScope::Run).lasting); });
    connect(m_trial, &QPushButton::clicked, this,
            [this] { emit trialWanted(planEdit(m_held, m_edited, EditScope::Run).lasting); });
    connect(m_save, &QPushButton::clicked, this, &TriedEditBar::saveTemplates);
    setEdited(original);
}

void TriedEditBar::setEdited(const ChatRequest &edited)
{
    m_edited = edited;
    const EditPlan plan = planEdit(m_held, edited, EditScope::Template);
    m_revert->setEnabled(edited != m_held.exchange.original);
    m_fork->setEnabled(!plan.lasting.isEmpty());
    m_trial->setEnabled(!plan.lasting.isEmpty());
    m_save->setEnabled(!plan.templates.isEmpty());
}

void TriedEditBar::saveTemplates()
{
    const EditPlan plan = planEdit(m_held, m_edited, EditScope::Template);
    m_saver->save(plan.templates, plan.promises.size() > plan.templates.size());
}

} // namespace reins
