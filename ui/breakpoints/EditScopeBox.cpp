#include "ui/breakpoints/EditScopeBox.h"

#include "events/RequestEdits.h"
#include "ui/common/FormParts.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

namespace reins {

EditScopeBox::EditScopeBox(QWidget *parent)
    : QWidget(parent)
    , m_scope(new QComboBox)
    , m_promise(makeHint())
{
    m_scope->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_promise->setObjectName("editPromise");
    auto *form = new QFormLayout(this);
    form->setContentsMargins({});
    addField(form, tr("Keep the edit:"), m_scope, "editScope");
    form->addRow(m_promise);
    connect(m_scope, &QComboBox::currentIndexChanged, this, &EditScopeBox::explain);
    hide();
}

void EditScopeBox::setEdit(const Hold *hold, const std::optional<ChatRequest> &edited)
{
    setVisible(hold != nullptr && edited.has_value());
    if (hold == nullptr)
        return;
    m_held = std::get<HeldRequest>(hold->subject);
    m_edited = edited.value_or(m_held.exchange.original);
    if (std::exchange(m_hold, hold->id) != hold->id) {
        m_scope->clear();
        m_scope->addItems({tr("for this request"), tr("for the rest of the run")});
        // Another program has no templates.
        if (m_held.exchange.original.foreignFields.isEmpty())
            m_scope->addItem(tr("in my template too"));
    }
    explain();
}

EditScope EditScopeBox::scope() const
{
    return static_cast<EditScope>(std::max(0, m_scope->currentIndex()));
}

void EditScopeBox::explain()
{
    const QStringList promises =
        scope() == EditScope::Once ? QStringList() : planEdit(m_held, m_edited, scope()).promises;
    m_promise->setText(promises.join('\n'));
    m_promise->setVisible(!promises.isEmpty());
}

} // namespace reins
