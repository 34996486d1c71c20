#include "ui/approvals/BatchCard.h"

#include "strategies/graph/Plan.h"
#include "ui/editor/CodeEditor.h"
#include "util/Json.h"

#include <QBoxLayout>
#include <QPushButton>

namespace reins {

QString heldCommandLabel(const Hold &hold)
{
    const std::optional<int> node = graph::nodeOfEffect(hold.effect);
    const QString &name = std::get<HeldCommand>(hold.subject).call.name;
    return node ? QString(QString::number(*node) + " · " + name) : name;
}

/// Foreign text is indented, so it cannot pass for another command.
static QString batchListing(const Hold &hold)
{
    const auto &held = std::get<HeldCommand>(hold.subject);
    QStringList lines{heldCommandLabel(hold)};
    for (auto argument = held.call.args.begin(); argument != held.call.args.end(); ++argument)
        lines.append(argument.key() + ": " + toDisplayText(*argument));
    if (!held.preview.text.isEmpty() && !lines.last().endsWith(held.preview.text))
        lines.append(held.preview.text.trimmed());
    return lines.join('\n').replace('\r', QString()).replace('\n', "\n    ");
}

BatchCard::BatchCard(const QList<Hold> &holds)
    : HoldCard({}, tr("Approve these %1 commands?").arg(holds.size()))
{
    QStringList listings;
    for (const Hold &hold : holds) {
        m_ids.append(hold.id);
        listings.append(batchListing(hold));
    }
    auto *list = new CodeEditor;
    list->setObjectName("batchList");
    list->setAccessibleName(tr("The commands"));
    list->setWrapping(true);
    list->setReadOnly(true);
    list->setText(listings.join('\n'));
    body()->addWidget(list, 1);

    connect(addButton(tr("Approve all %1").arg(holds.size()), "approveBatch", "check"), &QPushButton::clicked,
            this, [this] { emit decided(decision::Approve()); });
    connect(addButton(tr("One by one"), "leaveBatch"), &QPushButton::clicked, this, &BatchCard::dismissed);
    buttons()->addStretch();
}

bool BatchCard::covers(const Hold &hold)
{
    const auto *held = hold.as<HeldCommand>();
    return held && held->commandClass != CommandClass::External && held->rulesApply
           && held->preview.warning.isEmpty();
}

void BatchCard::confirm()
{
    if (hasBeenSeen())
        emit decided(decision::Approve());
}

} // namespace reins
