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
    return node ? QString(QString::number(*node) + " · " + hold.call.name) : hold.call.name;
}

/// Foreign text is indented, so it cannot pass for another command.
static QString batchListing(const Hold &hold)
{
    QStringList lines{heldCommandLabel(hold)};
    for (auto argument = hold.call.args.begin(); argument != hold.call.args.end(); ++argument)
        lines.append(argument.key() + ": " + toDisplayText(*argument));
    if (!hold.preview.text.isEmpty() && !lines.last().endsWith(hold.preview.text))
        lines.append(hold.preview.text.trimmed());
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
            this, [this] { emit decided({}); });
    connect(addButton(tr("One by one"), "leaveBatch"), &QPushButton::clicked, this, &BatchCard::dismissed);
    buttons()->addStretch();
}

bool BatchCard::covers(const Hold &hold)
{
    return hold.kind == Hold::Kind::Command && hold.commandClass != CommandClass::External && hold.rulesApply
           && hold.preview.warning.isEmpty();
}

void BatchCard::confirm()
{
    if (hasBeenSeen())
        emit decided({});
}

} // namespace reins
