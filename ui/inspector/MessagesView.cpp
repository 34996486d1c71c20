#include "ui/inspector/MessagesView.h"

#include "chat/Picture.h"
#include "ui/common/FormParts.h"
#include "ui/common/ToolButton.h"
#include "ui/editor/CodeEditor.h"
#include "ui/inspector/SectionModel.h"
#include "ui/inspector/WholePromptView.h"
#include "ui/workspace/Picture.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QJsonDocument>
#include <QLabel>
#include <QMenu>
#include <QResizeEvent>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QToolButton>
#include <QTreeView>

namespace reins {

namespace {

/// Keeps the chosen row in sight when a banner takes some of its room.
class SectionTable : public QTreeView
{
protected:
    void resizeEvent(QResizeEvent *event) override
    {
        const QRect row = visualRect(currentIndex());
        const bool wasInSight = row.bottom() >= 0 && row.top() < event->oldSize().height();
        QTreeView::resizeEvent(event);
        if (wasInSight && event->size().height() < event->oldSize().height())
            scrollTo(currentIndex());
    }
};

} // namespace

MessagesView::MessagesView(SectionModel *sections, QWidget *parent)
    : QWidget(parent)
    , m_sections(sections)
    , m_splitter(new QSplitter(Qt::Vertical))
    , m_whole(new WholePromptView)
    , m_readWhole(new QCheckBox(tr("As one text")))
    , m_table(new SectionTable)
    , m_editor(new CodeEditor)
    , m_picture(new PictureView)
    , m_callLine(makeHint())
    , m_add(makeToolButton("add", tr("Add message"), "addMessage"))
    , m_remove(makeToolButton("remove", tr("Remove message"), "removeMessage"))
{
    setUpTable();
    m_editor->setObjectName("sectionEditor");
    m_editor->setAccessibleName(tr("Text of the chosen section"));
    m_editor->setWrapping(true);
    m_callLine->setObjectName("sectionCall");
    m_callLine->hide();

    m_splitter->setChildrenCollapsible(false);
    m_splitter->addWidget(m_table);
    m_splitter->addWidget(m_editor);
    m_splitter->addWidget(m_picture);
    m_splitter->setSizes({1000, 800, 800});
    m_picture->setObjectName("sectionPicture");
    m_picture->setAccessibleName(tr("The chosen picture"));
    m_picture->setMinimumHeight(80);
    m_picture->hide();
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->setSpacing(4);
    layout->addWidget(m_splitter, 1);
    layout->addWidget(m_whole, 1);
    layout->addWidget(m_callLine);
    layout->addLayout(makeButtons());

    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &MessagesView::showChosen);
    connect(m_sections, &QAbstractItemModel::modelReset, this, &MessagesView::restoreChoice);
    connect(m_editor, &QsciScintilla::textChanged, this, [this] {
        if (!m_loading && m_editable && chosenRow() >= 0) {
            m_sections->setText(chosenRow(), m_editor->text());
            describeCall();
        }
    });
    setEditable(false);
}

void MessagesView::setUpTable()
{
    m_table->setObjectName("sections");
    m_table->setAccessibleName(tr("Messages and their sections"));
    m_table->setModel(m_sections);
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->setAllColumnsShowFocus(true);
    m_table->setIconSize({10, 10});
    const int letter = fontMetrics().averageCharWidth();
    QHeaderView *header = m_table->header();
    header->setStretchLastSection(false);
    header->resizeSection(SectionModel::RoleColumn, 11 * letter);
    header->resizeSection(SectionModel::LabelColumn, 18 * letter);
    header->setSectionResizeMode(SectionModel::TextColumn, QHeaderView::Stretch);
    header->resizeSection(SectionModel::TokensColumn, 10 * letter);
}

QLayout *MessagesView::makeButtons()
{
    auto *roles = new QMenu(m_add);
    for (const QString name : {role::user, role::assistant, role::system}) {
        roles->addAction(name, this, [this, name] {
            choose(m_sections->addMessage(chosenRow(), name));
            m_editor->setFocus();
        });
    }
    m_add->setMenu(roles);
    m_add->setPopupMode(QToolButton::InstantPopup);
    m_add->setToolTip(tr("Adds a message after the chosen one"));
    m_remove->setToolTip(
        tr("Removes the chosen message with all its sections. A call and its result go together."));
    m_readWhole->setObjectName("readWholePrompt");
    m_readWhole->setToolTip(tr("Read and search the whole prompt, with the tools that it offers"));

    auto *layout = new QHBoxLayout;
    layout->addWidget(m_add);
    layout->addWidget(m_remove);
    layout->addStretch();
    layout->addWidget(m_readWhole);

    connect(m_readWhole, &QCheckBox::toggled, this, &MessagesView::showParts);
    connect(m_remove, &QToolButton::clicked, this, [this] {
        m_sections->removeMessage(chosenRow());
        showChosen();
    });
    return layout;
}

void MessagesView::setWholeRequest(const ChatRequest &request)
{
    m_whole->setRequest(request);
}

void MessagesView::setEditable(bool editable)
{
    m_editable = editable;
    m_editor->setReadOnly(!editable);
    showParts();
}

void MessagesView::showParts()
{
    const bool whole = m_readWhole->isChecked();
    m_splitter->setVisible(!whole);
    m_whole->setVisible(whole);
    m_add->setVisible(m_editable && !whole);
    m_remove->setVisible(m_editable && !whole);
    describeCall();
}

void MessagesView::editLastSection()
{
    m_readWhole->setChecked(false);
    choose(m_sections->rowCount() - 1);
    m_editor->SendScintilla(QsciScintilla::SCI_DOCUMENTEND);
    m_editor->setFocus();
}

void MessagesView::restoreChoice()
{
    const int last = m_sections->rowCount() - 1;
    if (last < 0)
        showChosen();
    else
        choose(m_keptRow < 0 ? m_sections->firstNewRow() : std::min(m_keptRow, last));
}

void MessagesView::choose(int row)
{
    m_table->setCurrentIndex(m_sections->index(row, 0));
}

void MessagesView::showChosen()
{
    const QScopedValueRollback loading(m_loading, true);
    const int row = chosenRow();
    m_editor->setText(row < 0 ? QString() : m_sections->section(row).text);
    describeCall();
    showPicture(row < 0 ? Section() : m_sections->section(row));
    m_remove->setEnabled(row >= 0 && !m_sections->tool(row) && m_sections->messages().size() > 1);
    if (row >= 0)
        m_keptRow = row >= m_sections->firstNewRow() ? -1 : row;
}

void MessagesView::showPicture(const Section &section)
{
    const QString url = section.picture() ? section.picture()->url : QString();
    m_editor->setVisible(!url.startsWith("data:"));
    m_picture->setVisible(m_editor->isHidden());
    if (std::exchange(m_pictureUrl, url) == url)
        return;
    m_picture->setPicture({});
    if (m_picture->isHidden())
        return;
    const auto decode = [url, density = devicePixelRatio()] {
        return decodePicture(bytesOfDataUrl(url), 1600, density);
    };
    onReady(inWorker(decode), this, [this, url](const Result<QImage> &picture) {
        if (url == m_pictureUrl)
            m_picture->setPicture(picture.value_or(QImage()));
    });
}

void MessagesView::describeCall()
{
    const Section section = chosenRow() < 0 ? Section() : m_sections->section(chosenRow());
    const Tool *tool = m_sections->tool(chosenRow());
    m_callLine->setVisible((tool || !section.callId().isEmpty()) && !m_readWhole->isChecked());
    if (tool)
        m_callLine->setText(
            tr("The description of the tool %1. Its tokens include its parameters, which the JSON tab shows.")
                .arg(tool->name));
    else if (!section.isCall())
        m_callLine->setText(tr("Part of the result of %1").arg(section.callId()));
    else if (QJsonDocument::fromJson(section.text.toUtf8()).isObject())
        m_callLine->setText(tr("The arguments of %1, as %2").arg(section.call()->tool, section.callId()));
    else
        m_callLine->setText(tr("These arguments are not a JSON object, so the server may refuse them."));
}

int MessagesView::chosenRow() const
{
    return m_table->currentIndex().row();
}

} // namespace reins
