#include "ui/runs/ExportDialog.h"

#include "ui/common/Banner.h"
#include "ui/common/FileDialogs.h"
#include "ui/common/FormParts.h"
#include "ui/common/TextTable.h"
#include "util/Async.h"
#include "workspace/Workspace.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>

namespace reins {

ExportDialog::ExportDialog(Engine *engine, RunSummary run, QStringList keys, QWidget *parent)
    : QDialog(parent)
    , m_engine(engine)
    , m_run(std::move(run))
    , m_keys(std::move(keys))
    , m_format(new QComboBox)
    , m_choice(new QComboBox)
    , m_files(new TextTable("exportedFiles", tr("Files in the export"), {tr("File"), tr("Use"), tr("Size")}))
    , m_total(new QLabel)
    , m_problem(new Banner)
{
    setObjectName("exportDialog");
    setWindowTitle(tr("Export “%1”").arg(m_run.title.simplified()));
    setAttribute(Qt::WA_DeleteOnClose);
    // Both in the order of their enums.
    m_format->setObjectName("exportFormat");
    m_format->addItems({tr("Markdown, to read or paste"),
                        tr("HTML, one page with the prompts and pictures too"),
                        tr("JSON, to import into Reins")});
    m_choice->setObjectName("exportChoice");
    m_choice->addItems(
        {tr("Those that the run read or changed"), tr("All files of the workspace"), tr("None")});
    m_files->header()->setStretchLastSection(false);
    m_files->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_total->setObjectName("exportTotal");
    m_problem->setObjectName("exportProblem");
    QLabel *caution =
        makeHint(tr("Your keys are left out. Whatever else the agent read is in the steps, even "
                    "with no files, so look it over before you share it."));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_save = buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole);
    m_save->setObjectName("saveExport");

    auto *form = new QFormLayout;
    form->addRow(tr("F&ormat:"), m_format);
    form->addRow(tr("&Files:"), m_choice);
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(form);
    layout->addWidget(m_files, 1);
    layout->addWidget(m_total);
    layout->addWidget(caution);
    layout->addWidget(m_problem);
    layout->addWidget(buttons);
    resize(560, 440);

    connect(m_choice, &QComboBox::currentIndexChanged, this, &ExportDialog::listFiles);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::choosePath);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    listFiles();
}

ExportOrder ExportDialog::order() const
{
    return {.run = m_run.id,
            .format = static_cast<ExportFormat>(m_format->currentIndex()),
            .files = static_cast<FileChoice>(m_choice->currentIndex()),
            .keys = m_keys};
}

void ExportDialog::listFiles()
{
    // Nothing is exported that was not listed first.
    m_save->setEnabled(false);
    const FileChoice choice = order().files;
    onReady(filesToExport(*m_engine, m_run.id, {choice}), this,
            [this, choice](const Result<QList<PackedFile>> &listed) {
                if (choice != order().files)
                    return;
                m_problem->showMessage(Tone::Bad, listed ? QString() : listed.error());
                m_save->setEnabled(listed.has_value());
                const QList<PackedFile> files = listed.value_or(QList<PackedFile>());
                m_files->setRows(files.size(), [files](int row, int column) {
                    const PackedFile &file = files.at(row);
                    return TextTable::Cell{
                        QStringList{file.path, file.useText(), QLocale().formattedDataSize(file.bytes)}.at(
                            column)};
                });
                const QString count = files.size() == 1 ? tr("1 file") : tr("%L1 files").arg(files.size());
                m_total->setText(files.isEmpty()
                                     ? tr("No files.")
                                     : tr("%1, %2 with earlier versions.")
                                           .arg(count, QLocale().formattedDataSize(totalBytesOf(files))));
            });
}

void ExportDialog::choosePath()
{
    const QString suffix = nameOf(order().format);
    const QString filter = m_format->currentText().section(',', 0, 0) + " (*." + suffix + ')';
    QFileDialog *chooser =
        askWhereToSave(this, tr("Export the Run"), filter,
                       QFileInfo(Workspace::newFolderFor(m_run.title)).fileName() + '.' + suffix);
    chooser->setDefaultSuffix(suffix);
    connect(chooser, &QFileDialog::fileSelected, this, &ExportDialog::save);
}

void ExportDialog::save(const QString &path)
{
    setEnabled(false);
    onReady(exportRunTo(*m_engine, order(), path), this, [this, path](const Result<> &written) {
        setEnabled(true);
        if (!written) {
            m_problem->showMessage(Tone::Bad, written.error());
            return;
        }
        emit exported(path);
        accept();
    });
}

} // namespace reins
