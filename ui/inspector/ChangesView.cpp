#include "ui/inspector/ChangesView.h"

#include "engine/Engine.h"
#include "engine/requests/RequestDiff.h"
#include "ui/common/Labels.h"
#include "ui/editor/ChangedWords.h"
#include "ui/editor/CodeEditor.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace reins {

ChangesView::ChangesView(Engine *engine, QWidget *parent)
    : QWidget(parent)
    , m_engine(engine)
    , m_against(new QComboBox)
    , m_diff(makeDiffViewer("requestDiff", tr("The changes")))
    , m_empty(makePlaceholder("noRequestDiff"))
{
    m_against->setObjectName("diffAgainst");
    m_against->setAccessibleName(tr("What to compare with"));
    m_against->addItems(
        {tr("From the previous request of this purpose"), tr("From the form that was proposed")});
    m_diff->setWrapping(true);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(m_against);
    layout->addWidget(m_diff, 1);
    layout->addWidget(m_empty, 1);
    connect(m_against, &QComboBox::currentIndexChanged, this, &ChangesView::refresh);
    present({}, {});
}

void ChangesView::setRequest(const ChatRequest &request, const Bases &bases)
{
    m_request = request;
    m_bases = bases;
    refresh();
}

void ChangesView::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    refresh();
}

void ChangesView::refresh()
{
    if (!isVisible() || m_loading)
        return;
    const bool fromPrevious = m_against->currentIndex() == 0;
    const std::pair wanted{m_bases.run, fromPrevious ? m_bases.previous : m_bases.proposed};
    if (wanted.second == 0) {
        present({}, tr("This is the run's first request for “%1”.").arg(m_request.purpose));
    } else if (wanted != m_loaded) {
        m_loading = true;
        onReady(m_engine->request(wanted.first, wanted.second), this,
                [this, wanted](const Result<ChatRequest> &base) {
                    m_loading = false;
                    m_loaded = wanted;
                    m_base = base;
                    refresh();
                });
    } else if (m_base) {
        present(requestDiff(*m_base, m_request), fromPrevious ? tr("It is the same as the previous request.")
                                                              : tr("It is as it was proposed."));
    } else {
        present({}, m_base.error());
    }
}

void ChangesView::present(const QString &diff, const QString &otherwise)
{
    if (diff != m_diff->text())
        showDiffOfProse(m_diff, diff);
    m_diff->setVisible(!diff.isEmpty());
    m_empty->setText(otherwise);
    m_empty->setVisible(diff.isEmpty());
}

} // namespace reins
