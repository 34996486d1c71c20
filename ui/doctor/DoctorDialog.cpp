#include "ui/doctor/DoctorDialog.h"

#include "ui/common/FormParts.h"
#include "ui/common/Theme.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace reins {

DoctorDialog::DoctorDialog(doctor::Setup setup, QWidget *parent)
    : QDialog(parent)
    , m_setup(std::move(setup))
    , m_again(makeButton(tr("Check again"), "checkAgain"))
{
    setObjectName("doctor");
    setWindowTitle(tr("Check the Set-up"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_setup.stop = m_stop.get_token();

    auto *list = new QWidget;
    auto *grid = new QGridLayout(list);
    grid->setSpacing(12);
    for (const doctor::Check &check : doctor::checks()) {
        const Row row{.check = check, .mark = new QLabel, .state = new QLabel, .text = new QLabel};
        auto *title = new QLabel("<b>" + check.title.toHtmlEscaped() + "</b>");
        row.state->setObjectName("doctorState_" + check.name);
        row.state->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Checking…")));
        row.text->setObjectName("doctorText_" + check.name);
        row.text->setTextFormat(Qt::PlainText);
        row.text->setWordWrap(true);
        row.text->setTextInteractionFlags(Qt::TextSelectableByMouse);
        for (int column = 0; QLabel * cell : {title, row.mark, row.state, row.text}) {
            cell->setAlignment(Qt::AlignTop | Qt::AlignLeading);
            grid->addWidget(cell, static_cast<int>(m_rows.size()), column++);
        }
        m_rows.append(row);
    }
    grid->setColumnStretch(3, 1);
    grid->setRowStretch(grid->rowCount(), 1);
    auto *scroll = new QScrollArea;
    scroll->setAccessibleName(tr("Checks"));
    scroll->setWidget(list);
    scroll->setWidgetResizable(true);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton *copy = makeButton(tr("Copy"), "copyChecks");
    buttons->addButton(m_again, QDialogButtonBox::ActionRole);
    buttons->addButton(copy, QDialogButtonBox::ActionRole);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(makeHint(tr("These are the settings that a new agent starts with. Checking makes one "
                                  "small model call and one search.")));
    layout->addWidget(scroll, 1);
    layout->addWidget(buttons);
    resize(780, 480);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_again, &QPushButton::clicked, this, &DoctorDialog::checkAll);
    connect(copy, &QPushButton::clicked, this, &DoctorDialog::copyReport);
    checkAll();
}

DoctorDialog::~DoctorDialog()
{
    m_stop.request_stop();
}

void DoctorDialog::checkAll()
{
    m_again->setEnabled(false);
    m_running = m_rows.size();
    for (qsizetype row = 0; row < m_rows.size(); ++row) {
        showRow(m_rows.at(row), themedIcon("clock", Tone::Muted), tr("Checking…"), {});
        fillIn(this, row);
    }
}

Task<> DoctorDialog::fillIn(DoctorDialog *dialog, qsizetype row)
{
    const doctor::Setup setup = dialog->m_setup;
    const doctor::Finding finding = co_await dialog->m_rows.at(row).check.run(setup);
    if (setup.stop.stop_requested())
        co_return;
    using enum doctor::Finding::State;
    const QIcon mark = finding.state == Ok        ? themedIcon("check", Tone::Good)
                       : finding.state == Warning ? themedIcon("warning", Tone::Warning)
                                                  : themedIcon("error", Tone::Bad);
    dialog->showRow(dialog->m_rows.at(row), mark, finding.stateText(), finding.text);
    dialog->m_again->setEnabled(--dialog->m_running == 0);
}

void DoctorDialog::showRow(const Row &row, const QIcon &mark, const QString &state, const QString &text)
{
    row.mark->setPixmap(mark.pixmap(fontMetrics().height()));
    row.state->setText(state);
    row.state->setAccessibleName(row.check.title + ": " + state);
    row.text->setText(text);
}

void DoctorDialog::copyReport() const
{
    QString report;
    for (const Row &row : m_rows)
        report += row.check.title + ": " + row.state->text() + ". " + row.text->text() + '\n';
    QGuiApplication::clipboard()->setText(report);
}

} // namespace reins
