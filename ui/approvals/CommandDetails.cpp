#include "ui/approvals/CommandDetails.h"

#include "agent/Arguments.h"
#include "ui/common/StatusText.h"
#include "ui/editor/CodeEditor.h"
#include "util/Json.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QRegularExpressionValidator>
#include <QTabWidget>

namespace reins {

namespace {

/// Asks for the height of its text, within bounds that leave room for the timeline.
class DetailEditor : public CodeEditor
{
public:
    [[nodiscard]] QSize sizeHint() const override
    {
        const auto wrapped = length() / 70;
        return {0, heightOf(std::clamp(std::max(lines(), wrapped), isReadOnly() ? 2 : 6, 9))};
    }
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, heightOf(2)}; }

private:
    [[nodiscard]] int heightOf(int lineCount) const
    {
        return (lineCount * static_cast<int>(SendScintilla(SCI_TEXTHEIGHT, 0))) + 8;
    }
};

QString editableText(const QJsonValue &argument)
{
    return argument.isArray() ? QString::fromUtf8(toJsonText(argument)) : toDisplayText(argument);
}

bool takesProse(const ArgumentSpec &argument)
{
    using enum ArgumentSpec::Type;
    return QList{Text, TextOrList, List, Object}.contains(argument.type);
}

} // namespace

CommandDetails::CommandDetails(const HeldCommand &held, Mode mode)
    : m_spec(held.spec)
    , m_proposed(held.call.args)
    , m_mode(mode)
    , m_fields(new QFormLayout)
    , m_tabs(new QTabWidget)
{
    m_tabs->setObjectName("commandTabs");
    m_tabs->setDocumentMode(true);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(m_fields);
    layout->addWidget(m_tabs, 1);

    if (mode == Mode::Read)
        addPreview(held.preview);
    // Texts that go together, as an edit's old and new do, are all tabs if one must be.
    const bool proseInTabs =
        mode == Mode::Edit || std::ranges::any_of(held.spec.arguments, [this](const ArgumentSpec &argument) {
            return takesProse(argument) && !fitsOnALine(editableText(m_proposed.value(argument.name)));
        });
    for (const ArgumentSpec &argument : held.spec.arguments) {
        const QString text = editableText(m_proposed.value(argument.name));
        const bool previewed = held.preview.kind == CommandPreview::Kind::Source && text == held.preview.text;
        if (mode == Mode::Read && (previewed || !m_proposed.contains(argument.name)))
            continue;
        if (takesProse(argument) ? proseInTabs : mode == Mode::Read && !fitsOnALine(text))
            addText(argument, text);
        else
            addField(argument, text);
    }
    if (m_tabs->count() == 0)
        m_tabs->hide();
    else
        setFocusProxy(m_tabs->widget(0));
}

QJsonObject CommandDetails::args() const
{
    QJsonObject args = m_proposed;
    for (const auto &[argument, read] : m_readers) {
        const QString text = read();
        if (text == editableText(m_proposed.value(argument.name)))
            continue;
        if (text.isEmpty() && !argument.required)
            args.remove(argument.name);
        else
            args[argument.name] = text;
    }
    // Text that does not fit its type goes to the gate as it is, which says what is wrong.
    return checkArguments(m_spec, args).value_or(args);
}

void CommandDetails::addPreview(const CommandPreview &preview)
{
    if (preview.kind == CommandPreview::Kind::Diff)
        addTab(tr("Changes"), "changes.diff", preview.text)->setObjectName("preview");
    else if (preview.kind == CommandPreview::Kind::Source)
        addTab(tr("Code to run"), preview.fileName, preview.text)->setObjectName("preview");
}

void CommandDetails::addField(const ArgumentSpec &argument, const QString &text)
{
    auto *field = new QLineEdit(text);
    field->setObjectName("argument_" + argument.name);
    field->setReadOnly(m_mode == Mode::Read);
    field->setCursorPosition(0);
    if (argument.type == ArgumentSpec::Type::Integer)
        field->setValidator(new QRegularExpressionValidator(QRegularExpression("-?[0-9]{0,15}"), field));
    if (!argument.required)
        field->setPlaceholderText(tr("optional"));
    m_fields->addRow(argument.name, field);
    m_readers.append({argument, [field] { return field->text(); }});
    if (!focusProxy())
        setFocusProxy(field);
}

void CommandDetails::addText(const ArgumentSpec &argument, const QString &text)
{
    const bool json = typeName(argument.type) != "string";
    CodeEditor *editor =
        addTab(argument.name, json ? "argument.json" : m_proposed.value("filename").toString(), text);
    editor->setObjectName("argument_" + argument.name);
    m_readers.append({argument, [editor] { return editor->text(); }});
}

CodeEditor *CommandDetails::addTab(const QString &title, const QString &fileName, const QString &text)
{
    auto *editor = new DetailEditor;
    editor->setAccessibleName(title);
    editor->setLanguageFor(fileName);
    // Nothing that is being approved may hide beyond the right edge.
    editor->setWrapping(true);
    editor->setText(text);
    editor->setReadOnly(m_mode == Mode::Read);
    m_tabs->addTab(editor, title);
    return editor;
}

} // namespace reins
