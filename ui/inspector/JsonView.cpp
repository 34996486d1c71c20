#include "ui/inspector/JsonView.h"

#include "ui/common/ToolButton.h"
#include "ui/editor/CodeEditor.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QTextDocument>
#include <QToolButton>

namespace reins {
namespace {

/// Only changes white space. QJsonDocument would sort the keys and respell strings and numbers. A recorded
/// program may have sent anything.
QByteArray indentedJson(const QByteArray &json)
{
    QByteArray text;
    qsizetype depth = 0;
    bool inString = false;
    const auto newLine = [&] { text.append('\n').append(2 * std::clamp<qsizetype>(depth, 0, 20), ' '); };
    for (qsizetype i = 0; i < json.size(); ++i) {
        const char letter = json.at(i);
        if (!inString && QChar::isSpace(uchar(letter)))
            continue;
        if (!inString && (letter == '}' || letter == ']')) {
            --depth;
            newLine();
        }
        text += letter;
        if (letter == '"') {
            inString = !inString;
        } else if (inString) {
            if (letter == '\\')
                text += json.mid(++i, 1);
        } else if (letter == '{' || letter == '[') {
            ++depth;
            newLine();
        } else if (letter == ',') {
            newLine();
        } else if (letter == ':') {
            text += ' ';
        }
    }
    return text;
}

class ExactCopyEditor : public CodeEditor
{
public:
    explicit ExactCopyEditor(const QByteArray *exact)
        : m_exact(exact)
    {
    }

protected:
    [[nodiscard]] QMimeData *toMimeData(const QByteArray &text, bool rectangular) const override
    {
        return CodeEditor::toMimeData(text.size() >= length() ? *m_exact : text, rectangular);
    }

private:
    const QByteArray *m_exact;
};

} // namespace

JsonView::JsonView(QWidget *parent)
    : QWidget(parent)
    , m_editor(new ExactCopyEditor(&m_json))
    , m_indent(new QCheckBox(tr("Indent")))
    , m_size(new QLabel)
    , m_curl(makeToolButton("copy", tr("Copy as curl"), "copyCurl"))
{
    m_editor->setObjectName("requestJson");
    m_editor->setAccessibleName(tr("The request as JSON"));
    m_editor->setLanguageFor("request.json");
    m_editor->setWrapping(true);
    m_editor->setReadOnly(true);
    m_indent->setObjectName("indentJson");
    m_indent->setChecked(true);
    m_size->setForegroundRole(QPalette::PlaceholderText);
    QToolButton *copy = makeToolButton("copy", tr("Copy JSON"), "copyJson");
    copy->setToolTip(tr("The exact bytes, however they are shown"));

    auto *tools = new QHBoxLayout;
    tools->setSpacing(6);
    tools->addWidget(copy);
    tools->addWidget(m_curl);
    tools->addWidget(m_indent);
    tools->addStretch();
    tools->addWidget(m_size);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->setSpacing(4);
    layout->addWidget(m_editor, 1);
    layout->addLayout(tools);

    connect(m_indent, &QCheckBox::toggled, this, &JsonView::showJson);
    connect(m_curl, &QToolButton::clicked, this, &JsonView::curlWanted);
    connect(copy, &QToolButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(QString::fromUtf8(m_json)); });
}

void JsonView::setJson(const QByteArray &json)
{
    if (json != m_json) {
        m_json = json;
        showJson();
    }
}

void JsonView::setCurlObstacle(const QString &reason)
{
    m_curl->setEnabled(reason.isEmpty());
    m_curl->setToolTip(reason.isEmpty()
                           ? tr("A shell line that sends this request, with the key as a variable")
                           : Qt::convertFromPlainText(reason, Qt::WhiteSpaceNormal));
}

void JsonView::showJson()
{
    m_editor->setText(QString::fromUtf8(m_indent->isChecked() ? indentedJson(m_json) : m_json));
    m_size->setText(locale().formattedDataSize(m_json.size(), 1));
}

} // namespace reins
