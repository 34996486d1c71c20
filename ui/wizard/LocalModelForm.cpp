#include "ui/wizard/LocalModelForm.h"

#include "engine/Engine.h"
#include "local/ModelFile.h"
#include "ui/common/Banner.h"
#include "ui/common/FileDialogs.h"
#include "ui/common/FormParts.h"
#include "util/Async.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QRadioButton>
#include <QSpinBox>

namespace reins {

LocalModelForm::LocalModelForm(Engine *engine, QWidget *parent)
    : QWidget(parent)
    , m_engine(engine)
    , m_choices(new QButtonGroup(this))
    , m_file(new QLineEdit)
    , m_browse(makeButton(tr("Browse…"), "browseLocalModel"))
    , m_window(new QSpinBox)
    , m_action(makeButton({}, "localAction"))
    , m_note(makeHint())
    , m_progress(new QProgressBar)
    , m_status(new Banner)
    , m_upgrade(m_status->addButton(tr("Download llama.cpp's official release"), "downloadLlama"))
{
    m_file->setObjectName("localFile");
    m_file->setAccessibleName(tr("Model file"));
    m_file->setPlaceholderText(tr("An instruction model in a .gguf file"));
    m_window->setObjectName("localWindow");
    m_window->setAccessibleName(tr("Context window"));
    m_window->setToolTip(tr("A larger window remembers more, but is slower and needs more memory"));
    m_window->setRange(0, 100'000'000);
    m_window->setSingleStep(4096);
    m_window->setSuffix(tr(" tokens"));
    m_window->setSpecialValueText(tr("Automatic (up to %L1 tokens)").arg(defaultContextWindow));
    m_note->setObjectName("localNote");
    m_note->setAlignment(Qt::AlignVCenter);
    m_progress->setObjectName("localProgress");
    m_progress->setAccessibleName(tr("Progress"));
    m_status->setObjectName("localStatus");

    auto *actionRow = new QHBoxLayout;
    actionRow->addWidget(m_action);
    actionRow->addWidget(m_note, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addLayout(makeChoices());
    layout->addLayout(actionRow);
    layout->addWidget(m_progress);
    layout->addWidget(m_status);
    layout->addStretch(1);

    connect(m_choices, &QButtonGroup::idClicked, this, &LocalModelForm::followChoice);
    connect(m_file, &QLineEdit::textChanged, this, [this](const QString &text) {
        if (!text.isEmpty())
            m_choices->buttons().constLast()->setChecked(true);
        followChoice();
    });
    connect(m_window, &QSpinBox::valueChanged, this, &LocalModelForm::followChoice);
    connect(m_browse, &QPushButton::clicked, this, &LocalModelForm::browse);
    connect(m_action, &QPushButton::clicked, this, &LocalModelForm::act);
    connect(m_upgrade, &QPushButton::clicked, this, [this] { download(true); });
    setModel({});
}

LocalModelForm::~LocalModelForm()
{
    m_stop.request_stop();
    m_download.waitForFinished();
}

QLayout *LocalModelForm::makeChoices()
{
    auto *grid = new QGridLayout;
    grid->setHorizontalSpacing(12);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    int row = 0;
    const auto addChoice = [&](const QString &title, const QString &name) {
        auto *choice = new QRadioButton(title);
        choice->setObjectName(name);
        m_choices->addButton(choice, static_cast<int>(m_choices->buttons().size()));
        grid->addWidget(choice, row, 0);
        return choice;
    };
    const auto endRow = [&] {
        grid->setRowMinimumHeight(row + 1, 6);
        row += 2;
    };
    for (const local::OfferedModel &model : std::as_const(m_offered)) {
        addChoice(model.title, "local_" + model.id)->setAccessibleDescription(model.goodFor);
        grid->addWidget(new QLabel(model.goodFor), row++, 1, 1, 2);
        m_facts.append(makeHint());
        m_facts.last()->setObjectName("facts_" + model.id);
        grid->addWidget(m_facts.last(), row, 1, 1, 2);
        endRow();
    }
    addChoice(tr("A file of mine"), "local_own");
    grid->addWidget(m_file, row, 1);
    grid->addWidget(m_browse, row, 2);
    endRow();
    grid->addWidget(new QLabel(tr("Context window:")), row, 0);
    grid->addWidget(m_window, row, 1, Qt::AlignLeft);
    return grid;
}

void LocalModelForm::setModel(const LocalModel &model)
{
    if (m_activity == Activity::Downloading)
        return;
    const QString suggested = local::suggestedModel(local::installedMemoryGigabytes()).id;
    const auto fitness = [&](const local::OfferedModel &entry) {
        const QString path = entry.pathIn(m_engine->dataFolder());
        return std::tuple(path == model.file, QFileInfo::exists(path), entry.id == suggested);
    };
    const auto best = std::ranges::max_element(std::as_const(m_offered), {}, fitness);
    const bool own = !model.file.isEmpty() && !std::get<0>(fitness(*best));
    m_choices->button(static_cast<int>(own ? m_offered.size() : best - m_offered.cbegin()))->setChecked(true);
    m_file->setText(own ? model.file : QString());
    m_window->setValue(model.contextWindow);
    followChoice();
}

LocalModel LocalModelForm::model() const
{
    const QString typed = typedPath(m_file->text());
    const QString own = typed.isEmpty() ? typed : QFileInfo(typed).absoluteFilePath();
    return {offered() ? offered()->pathIn(m_engine->dataFolder()) : own, m_window->value()};
}

QString LocalModelForm::problem() const
{
    if (m_activity == Activity::Downloading)
        return tr("The download is still under way. Wait for it, or pause it.");
    if (lacksModel())
        return tr("Download %1 first, or choose another model.").arg(offered()->title);
    if (model().file.isEmpty())
        return tr("Choose a model's .gguf file.");
    if (const Result<ModelInfo> info = local::describeModel(model()); !info)
        return info.error();
    if (lacksServer())
        return tr("Download llama.cpp first. It runs the model.");
    const Result<QString> server = local::findLlamaServer(m_engine->dataFolder());
    return server ? QString() : server.error();
}

void LocalModelForm::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    // Files may have come or gone since.
    if (m_activity == Activity::None)
        setActivity(Activity::None);
}

void LocalModelForm::browse()
{
    const QFileDialog *dialog =
        askForFile(this, tr("Choose a Model"), tr("GGUF models (*.gguf *.GGUF);;All files (*)"),
                   typedPath(m_file->text()));
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString &file) {
        m_choices->buttons().constLast()->click();
        m_file->setText(file);
    });
}

const local::OfferedModel *LocalModelForm::offered() const
{
    const int index = m_choices->checkedId();
    return index >= 0 && index < m_offered.size() ? &m_offered.at(index) : nullptr;
}

bool LocalModelForm::lacksModel() const
{
    return offered() != nullptr && !QFileInfo::exists(model().file);
}

bool LocalModelForm::lacksServer() const
{
    const QString folder = m_engine->dataFolder();
    return !local::findLlamaServer(folder) && local::canInstallLlamaServer(folder);
}

QString LocalModelForm::downloadTerms() const
{
    QStringList parts;
    if (lacksModel())
        parts.append(tr("Downloads %L1 GB from huggingface.co/%2.")
                         .arg(offered()->gigabytes)
                         .arg(offered()->repository));
    if (lacksServer()) {
        parts.append(
            tr("The program that runs models, llama.cpp (MIT licence), is not installed: its official "
               "release is fetched from github.com, checked and run."));
    } else if (lacksModel() && local::hasOnlySlowServer(m_engine->dataFolder())) {
        parts.append(tr("The official release of llama.cpp (MIT licence) is fetched from github.com too, "
                        "since it is faster than yours."));
    }
    return parts.join(' ');
}

void LocalModelForm::followChoice()
{
    m_status->clear();
    setActivity(Activity::None);
}

void LocalModelForm::setActivity(Activity activity)
{
    ++m_version;
    m_activity = activity;
    const bool downloading = activity == Activity::Downloading;
    for (QAbstractButton *choice : m_choices->buttons())
        choice->setEnabled(!downloading);
    for (QWidget *field : QWidgetList{m_file, m_browse, m_window})
        field->setEnabled(!downloading);
    m_progress->setVisible(activity != Activity::None);
    m_action->setEnabled(activity != Activity::Loading);

    const double memory = local::installedMemoryGigabytes();
    for (qsizetype index = 0; index < m_offered.size(); ++index) {
        const local::OfferedModel &entry = m_offered.at(index);
        const bool here = QFileInfo::exists(entry.pathIn(m_engine->dataFolder()));
        const QString size = here ? tr("Downloaded") : tr("%L1 GB download").arg(entry.gigabytes);
        const QString need = entry.memoryGigabytes > memory
                                 ? tr("needs about %L1 GB of memory, more than this computer has")
                                 : tr("needs about %L1 GB of memory");
        m_facts.at(index)->setText(
            QStringList{size, need.arg(entry.memoryGigabytes), entry.licence}.join(" · "));
    }
    const QString terms = downloadTerms();
    if (downloading)
        m_action->setText(tr("Pause"));
    else
        m_action->setText(terms.isEmpty() ? tr("Test the model") : tr("Download"));
    m_note->setText(
        terms.isEmpty() ? tr("Reins starts the model when it is needed, and ends it when you quit.") : terms);
    emit changed();
}

void LocalModelForm::act()
{
    if (m_activity == Activity::Downloading)
        m_stop.request_stop();
    else if (lacksModel() || lacksServer())
        download(lacksServer());
    else
        load();
}

void LocalModelForm::download(bool withServer)
{
    m_status->clear();
    setActivity(Activity::Downloading);
    showProgress({tr("Connecting…")});
    m_stop = {};
    // The destructor waits for the worker, so the form outlives these calls.
    const auto report = [this](const local::Progress &progress) {
        QMetaObject::invokeMethod(this, [this, progress] { showProgress(progress); }, Qt::QueuedConnection);
    };
    m_download = inWorker([withServer, report, folder = m_engine->dataFolder(), stop = m_stop.get_token(),
                           wanted = offered() ? std::optional(*offered()) : std::nullopt] {
        // The small download comes first, since without it the large one is of no use.
        Result<> done = withServer ? local::installLlamaServer(folder, report, stop) : Result<>();
        // If this fails, the slow one still works.
        if (!withServer && wanted && local::hasOnlySlowServer(folder))
            std::ignore = local::installLlamaServer(folder, report, stop);
        return done && wanted ? local::installModel(*wanted, folder, report, stop) : done;
    });
    onReady(m_download, this, [this](const Result<> &done) {
        setActivity(Activity::None);
        m_upgrade->setVisible(!done && done.error().contains("download llama.cpp")
                              && local::canInstallLlamaServer(m_engine->dataFolder()));
        if (done)
            load();
        else if (m_stop.stop_requested())
            m_status->showMessage(Tone::Accent, tr("Paused. Download goes on from where it stopped."));
        else
            m_status->showMessage(Tone::Bad, done.error());
    });
}

void LocalModelForm::load()
{
    m_upgrade->hide();
    if (const QString problem = this->problem(); !problem.isEmpty()) {
        m_status->showMessage(Tone::Warning, problem);
        return;
    }
    const QString name = local::modelName(model().file);
    m_status->clear();
    setActivity(Activity::Loading);
    showProgress({tr("Loading %1…").arg(name)});
    onReady(m_engine->testConnection({.local = model()}, name), this,
            [this, name, version = m_version](const Result<> &answered) {
                if (version != m_version)
                    return;
                setActivity(Activity::None);
                // The llama.cpp that is installed may be older than the model.
                m_upgrade->setVisible(!answered && local::canInstallLlamaServer(m_engine->dataFolder()));
                if (answered)
                    m_status->showMessage(Tone::Good, tr("%1 is loaded, and answers.").arg(name));
                else
                    m_status->showMessage(Tone::Bad, answered.error());
            });
}

void LocalModelForm::showProgress(const local::Progress &progress)
{
    constexpr int steps = 1000;
    m_note->setText(progress.text);
    m_progress->setRange(0, progress.fraction ? steps : 0);
    m_progress->setValue(qRound(progress.fraction.value_or(0) * steps));
}

} // namespace reins
