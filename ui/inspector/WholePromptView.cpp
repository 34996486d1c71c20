#include "ui/inspector/WholePromptView.h"

#include "projection/Presenter.h"
#include "ui/common/ToolButton.h"
#include "ui/editor/CodeEditor.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>

namespace reins {

WholePromptView::WholePromptView(QWidget *parent)
    : QWidget(parent)
    , m_editor(new CodeEditor)
    , m_wanted(new QLineEdit)
    , m_count(new QLabel)
{
    m_editor->setObjectName("wholePrompt");
    m_editor->setAccessibleName(tr("The whole prompt"));
    m_editor->setWrapping(true);
    m_editor->setReadOnly(true);
    m_wanted->setObjectName("findInPrompt");
    m_wanted->setAccessibleName(tr("Find in the prompt"));
    m_wanted->setPlaceholderText(tr("Find in the prompt"));
    m_wanted->addAction(themedIcon("search"), QLineEdit::LeadingPosition);
    m_count->setObjectName("promptMatches");
    QToolButton *previous = makeIconButton(themedIcon("up"), tr("Previous match"), "previousInPrompt");
    QToolButton *next = makeIconButton(themedIcon("down"), tr("Next match"), "nextInPrompt");

    auto *finding = new QHBoxLayout;
    finding->addWidget(m_wanted, 1);
    finding->addWidget(m_count);
    finding->addWidget(previous);
    finding->addWidget(next);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addLayout(finding);
    layout->addWidget(m_editor, 1);

    connect(m_wanted, &QLineEdit::textChanged, this, [this] {
        m_match = 0;
        moveToMatch(0);
    });
    connect(previous, &QToolButton::clicked, this, [this] { moveToMatch(-1); });
    connect(next, &QToolButton::clicked, this, [this] { moveToMatch(1); });
}

void WholePromptView::setRequest(const ChatRequest &request)
{
    m_request = request;
    if (isVisible())
        showText();
}

void WholePromptView::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    showText();
}

void WholePromptView::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        moveToMatch(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    else
        QWidget::keyPressEvent(event);
}

void WholePromptView::showText()
{
    QStringList parts{promptTextOf(m_request.messages)};
    for (const Tool &tool : std::as_const(m_request.tools)) {
        parts.append(tr("[tool on offer: %1]").arg(tool.name) + '\n' + tool.description + '\n'
                     + QString::fromUtf8(tool.parameters) + '\n');
    }
    // Showing the same again would lose the reader's place.
    if (const QString text = parts.join('\n'); std::exchange(m_text, text) != text) {
        m_editor->setText(text);
        moveToMatch(0);
    }
}

void WholePromptView::moveToMatch(int further)
{
    const QString wanted = m_wanted->text();
    const qsizetype count = wanted.isEmpty() ? 0 : m_text.count(wanted, Qt::CaseInsensitive);
    if (count == 0) {
        m_count->setText(wanted.isEmpty() ? QString() : tr("Not found"));
        m_editor->selectAll(false);
        return;
    }
    m_match = (m_match + further + count) % count;
    m_count->setText(tr("%L1 of %L2").arg(m_match + 1).arg(count));
    qsizetype start = -1;
    for (qsizetype passed = 0; passed <= m_match; ++passed)
        start = m_text.indexOf(wanted, start + 1, Qt::CaseInsensitive);
    // Scintilla counts bytes.
    const auto bytesBefore = [this](qsizetype position) {
        return static_cast<int>(QStringView(m_text).first(position).toUtf8().size());
    };
    m_editor->SendScintilla(QsciScintilla::SCI_SETSEL, bytesBefore(start),
                            bytesBefore(start + wanted.size()));
}

} // namespace reins
