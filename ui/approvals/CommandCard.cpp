#include "ui/approvals/CommandCard.h"

#include "ui/approvals/CommandDetails.h"
#include "ui/common/Banner.h"
#include "ui/common/ParagraphEdit.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QSpinBox>

namespace reins {

static QString commandHeading(const HeldCommand &held)
{
    if (held.escalation)
        return held.escalation->question;
    if (!held.spec.traits.approvalQuestion.isEmpty())
        return held.spec.traits.approvalQuestion;
    switch (held.commandClass) {
    case CommandClass::Change:
        return CommandCard::tr("Approve %1? It can change the workspace.").arg(held.call.name);
    case CommandClass::Network:
        return CommandCard::tr("Approve %1? It can reach the network.").arg(held.call.name);
    case CommandClass::External:
        return CommandCard::tr("Approve %1? It acts outside the sandbox.").arg(held.call.name);
    default:
        return CommandCard::tr("Approve %1? It only reads.").arg(held.call.name);
    }
}

CommandCard::CommandCard(const Hold &hold)
    : HoldCard(hold, commandHeading(std::get<HeldCommand>(hold.subject)))
    , m_proposed(new CommandDetails(subject<HeldCommand>(), CommandDetails::Mode::Read))
    , m_feedback(new ParagraphEdit(2, 4))
{
    const auto &held = subject<HeldCommand>();
    auto *warning = new Banner;
    warning->setObjectName("commandWarning");
    body()->addWidget(warning);
    body()->addWidget(m_proposed, 1);
    body()->addWidget(m_feedback);
    warning->showMessage(Tone::Warning, held.preview.warning);

    m_feedback->setObjectName("feedback");
    m_feedback->setAccessibleName(tr("Feedback"));
    m_feedback->setPlaceholderText(tr("Tell the agent why, or what to do instead"));
    connect(m_feedback, &ParagraphEdit::returnPressed, this, &CommandCard::sendRejection);
    m_controls = {{m_proposed, {Mode::Read, Mode::Reject}}, {m_feedback, {Mode::Reject}}};
    if (!held.preview.localHost.isEmpty()) {
        QPushButton *allow = warning->addButton(tr("Allow the host and approve"), "allowHost");
        allow->setToolTip(tr("Read its pages without asking, for the rest of this run"));
        m_controls.append({allow, {Mode::Read}});
        connect(allow, &QPushButton::clicked, this, [this] { approve({.allowHost = true}); });
    }

    addMainButtons();
    buttons()->addStretch();
    if (held.rulesApply)
        addRuleButtons();
    setMode(Mode::Read);
}

void CommandCard::addMainButtons()
{
    const auto add = [this](QPushButton *button, const QList<Mode> &modes, const QString &tip, auto action) {
        button->setToolTip(tip);
        m_controls.append({button, modes});
        connect(button, &QPushButton::clicked, this, action);
    };
    add(addButton(tr("Approve"), "approve", "check"), {Mode::Read}, tr("Run this command (Ctrl+Return)"),
        [this] { approve({}); });
    add(addButton(tr("Approve as edited"), "approveEdited", "check"), {Mode::Edit},
        tr("Run the command with these arguments (Ctrl+Return)"), [this] { approve({}); });
    if (!subject<HeldCommand>().spec.arguments.isEmpty()) {
        add(addButton(tr("Edit"), "editArguments"), {Mode::Read}, tr("Change the arguments (Ctrl+E)"),
            [this] { edit(); });
    }
    add(addButton(tr("Reject…"), "reject"), {Mode::Read}, tr("Do not run it, and tell the agent why"),
        [this] { setMode(Mode::Reject); });
    add(addButton(tr("Self-review"), "selfReview"), {Mode::Read},
        tr("Do not run it, and have the model check its own proposal"),
        [this] { emit decided(decision::ReviewCommand()); });
    add(addButton(tr("Reject"), "sendRejection", "cross"), {Mode::Reject},
        tr("The agent reads your feedback (Return)"), [this] { sendRejection(); });
    add(addButton(tr("Back"), "backToProposal"), {Mode::Edit, Mode::Reject},
        tr("Return to the command as it was proposed"), [this] { setMode(Mode::Read); });
}

void CommandCard::addRuleButtons()
{
    const std::optional<Escalation> &more = subject<HeldCommand>().escalation;
    const bool onlyThisText = more && more->likeCommand.isEmpty();
    QPushButton *next = addButton(tr("Approve next"), "approveNext");
    next->setToolTip(tr("Approve this many commands without asking, counting this one"));
    auto *count = new QSpinBox;
    count->setObjectName("approveCount");
    count->setAccessibleName(tr("Commands to approve"));
    count->setRange(2, 99);
    count->setValue(5);
    buttons()->addWidget(count);
    QPushButton *always = addButton(tr("Always allow"), "alwaysAllow");
    always->setToolTip(
        onlyThisText
            ? tr("Approve, and do not ask again in this run about exactly this text with this access")
            : tr("Approve, and do not ask about this command again in this run"));

    const QList<Mode> counted = onlyThisText ? QList<Mode>() : QList{Mode::Read};
    m_controls.append({{next, counted}, {count, counted}, {always, {Mode::Read}}});
    connect(next, &QPushButton::clicked, this,
            [this, count] { approve({.approveNext = count->value() - 1}); });
    connect(always, &QPushButton::clicked, this, [this] { approve({.alwaysAllow = true}); });
}

void CommandCard::confirm()
{
    if (m_mode == Mode::Reject)
        sendRejection();
    else if (hasBeenSeen())
        approve({});
}

void CommandCard::edit()
{
    if (!m_edited) {
        m_edited = new CommandDetails(subject<HeldCommand>(), CommandDetails::Mode::Edit);
        body()->addWidget(m_edited, 1);
        m_controls.append({m_edited, {Mode::Edit}});
    }
    setMode(Mode::Edit);
}

void CommandCard::setMode(Mode mode)
{
    // The user asked for this, so the keyboard may move; it must not be left on a control that is hidden.
    if (isVisible())
        setFocus();
    m_mode = mode;
    for (const auto &[control, modes] : std::as_const(m_controls))
        control->setVisible(modes.contains(mode));
    if (mode == Mode::Edit)
        m_edited->setFocus();
    else if (mode == Mode::Reject)
        m_feedback->setFocus();
    emit reshaped();
}

void CommandCard::approve(decision::RunCommand run)
{
    if (m_mode == Mode::Edit && m_edited->args() != subject<HeldCommand>().call.args)
        run.args = m_edited->args();
    emit decided(run);
}

void CommandCard::sendRejection()
{
    emit decided(decision::RejectCommand{m_feedback->value().trimmed()});
}

} // namespace reins
