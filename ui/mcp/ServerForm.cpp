#include "ui/mcp/ServerForm.h"

#include "ui/common/FormParts.h"
#include "ui/common/ParagraphEdit.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace reins {

static QString pairLines(const QMap<QString, QString> &pairs, const QString &separator)
{
    QStringList lines;
    for (const auto &[name, value] : pairs.asKeyValueRange())
        lines.append(name + separator + value);
    return lines.join('\n');
}

static QStringList filledLines(const QString &text)
{
    QStringList lines;
    for (const QString &line : text.split('\n'))
        lines.append(line.trimmed());
    lines.removeAll(QString());
    return lines;
}

/// What was there stays as it is unless the text was changed, since a value may have several lines.
static Result<QMap<QString, QString>> typedPairs(const QString &text, const QString &separator,
                                                 const QMap<QString, QString> &before)
{
    if (text == pairLines(before, separator))
        return before;
    QMap<QString, QString> pairs;
    for (const QString &line : filledLines(text)) {
        const qsizetype end = line.indexOf(separator.front());
        if (end < 1)
            return failure(ServerForm::tr("Write each line as NAME%1value.").arg(separator));
        const QString value = line.mid(end + 1).trimmed();
        const bool quoted = value.size() > 1 && value.startsWith('"') && value.endsWith('"');
        pairs.insert(line.left(end).trimmed(), quoted ? value.sliced(1).chopped(1) : value);
    }
    return pairs;
}

static QSpinBox *makeSecondsBox(int least, const QString &unit)
{
    auto *box = new QSpinBox;
    box->setRange(least, mcp::ServerConfig::longestSeconds);
    box->setSuffix(unit);
    box->setAccessibleName(ServerForm::tr("Time-out,%1").arg(unit));
    return box;
}

ServerForm::ServerForm(QWidget *parent)
    : QWidget(parent)
    , m_rows(new QFormLayout(this))
    , m_name(new QLineEdit)
    , m_kind(new QComboBox)
    , m_command(new QLineEdit)
    , m_args(new ParagraphEdit(2, 5))
    , m_env(new ParagraphEdit(2, 3))
    , m_folder(new QLineEdit)
    , m_url(new QLineEdit)
    , m_headers(new ParagraphEdit(2, 4))
    , m_startSeconds(makeSecondsBox(1, tr(" s to start")))
    , m_callSeconds(makeSecondsBox(0, tr(" s for a call")))
{
    m_kind->addItems({tr("A program on this computer"), tr("An address (Streamable HTTP)")});
    m_name->setPlaceholderText(tr("Its tools are named NAME__TOOL"));
    m_command->setPlaceholderText("uvx mcp-server-time");
    m_args->setPlaceholderText(tr("One a line. ${workspaceFolder} is the run's workspace"));
    m_env->setPlaceholderText(tr("One a line, such as API_KEY=${MY_API_KEY}"));
    m_folder->setPlaceholderText(tr("Where it runs; optional"));
    m_url->setPlaceholderText("https://example.com/mcp");
    m_headers->setPlaceholderText(tr("One a line, such as Authorization: Bearer ${MY_TOKEN}"));
    m_callSeconds->setSpecialValueText(tr("Calls: as the run's commands"));
    m_callSeconds->setObjectName("mcpCallSeconds");
    m_startSeconds->setObjectName("mcpStartSeconds");
    auto *times = new QHBoxLayout;
    times->addWidget(m_startSeconds);
    times->addWidget(m_callSeconds);
    times->addStretch();

    m_rows->setContentsMargins({});
    addField(m_rows, tr("Name:"), m_name, "mcpName");
    addField(m_rows, tr("Kind:"), m_kind, "mcpKind");
    addField(m_rows, tr("Command:"), m_command, "mcpCommand");
    addField(m_rows, tr("Arguments:"), m_args, "mcpArguments");
    addField(m_rows, tr("Variables:"), m_env, "mcpVariables");
    addField(m_rows, tr("Folder:"), m_folder, "mcpFolder");
    addField(m_rows, tr("Address:"), m_url, "mcpAddress");
    addField(m_rows, tr("Headers:"), m_headers, "mcpHeaders");
    m_rows->addRow(tr("Time-outs:"), times);
    setFocusProxy(m_name);

    for (const QLineEdit *field : {m_name, m_command, m_folder, m_url})
        connect(field, &QLineEdit::textChanged, this, &ServerForm::edited);
    for (ParagraphEdit *field : {m_args, m_env, m_headers}) {
        connect(field, &ParagraphEdit::textChanged, this, &ServerForm::edited);
        connect(field, &ParagraphEdit::returnPressed, field, [field] { field->insertPlainText("\n"); });
    }
    for (const QSpinBox *box : {m_startSeconds, m_callSeconds})
        connect(box, &QSpinBox::valueChanged, this, &ServerForm::edited);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &ServerForm::showRowsOfKind);
    showServer({});
}

void ServerForm::showServer(const mcp::ServerConfig &server)
{
    m_name->setText(server.name);
    m_kind->setCurrentIndex(server.isRemote() ? 1 : 0);
    m_command->setText(server.command);
    m_args->setValue(server.args.join('\n'));
    m_env->setValue(pairLines(server.env, "="));
    m_folder->setText(server.cwd);
    m_url->setText(server.url);
    m_headers->setValue(pairLines(server.headers, ": "));
    m_startSeconds->setValue(server.startSeconds);
    m_callSeconds->setValue(server.timeoutSeconds);
    m_shown = values();
    showRowsOfKind();
}

Result<mcp::ServerConfig> ServerForm::appliedTo(mcp::ServerConfig server) const
{
    const auto pairs = isRemote() ? typedPairs(m_headers->value(), ": ", server.headers)
                                  : typedPairs(m_env->value(), "=", server.env);
    if (!pairs)
        return failure(pairs.error());
    (isRemote() ? server.headers : server.env) = *pairs;
    if (m_args->value() != server.args.join('\n'))
        server.args = filledLines(m_args->value());
    server.command = isRemote() ? QString() : m_command->text();
    const QString url = isRemote() ? m_url->text() : QString();
    // The transport that an imported entry names was that of its old address.
    if (std::exchange(server.url, url) != url) {
        server.others.remove("type");
        server.others.remove("transport");
    }
    server.cwd = m_folder->text();
    server.startSeconds = m_startSeconds->value();
    server.timeoutSeconds = m_callSeconds->value();
    return mcp::ServerConfig::fromJson(m_name->text(), server.toJson());
}

QStringList ServerForm::values() const
{
    return {m_name->text(),         m_kind->currentText(), m_command->text(), m_args->value(),
            m_env->value(),         m_folder->text(),      m_url->text(),     m_headers->value(),
            m_startSeconds->text(), m_callSeconds->text()};
}

bool ServerForm::isRemote() const
{
    return m_kind->currentIndex() == 1;
}

void ServerForm::showRowsOfKind()
{
    for (QWidget *field : QWidgetList{m_command, m_args, m_env, m_folder})
        m_rows->setRowVisible(field, !isRemote());
    for (QWidget *field : QWidgetList{m_url, m_headers})
        m_rows->setRowVisible(field, isRemote());
    emit edited();
}

} // namespace reins
