#include "ui/window/RunStarter.h"

#include "config/Examples.h"
#include "config/FolderSettings.h"
#include "config/Preferences.h"
#include "config/Settings.h"
#include "engine/Engine.h"
#include "session/ServerKeys.h"
#include "ui/doctor/DoctorDialog.h"
#include "ui/library/LibraryDialog.h"
#include "ui/run/TaskBox.h"
#include "ui/settings/WindowSettings.h"
#include "ui/wizard/ModelForm.h"
#include "ui/wizard/RunWizard.h"
#include "util/Async.h"
#include "workspace/Workspace.h"

#include <QDir>

namespace reins {

/// An example's files must be there before the run starts, so its workspace is made here.
static Result<> supplyExampleFiles(RunOptions &options)
{
    if (exampleFilesFor(options).isEmpty())
        return {};
    if (options.workspace.isEmpty())
        options.workspace = Workspace::makeFolderFor(options.title());
    QDir().mkpath(options.workspace);
    return copyExampleFiles(options);
}

static bool namesAModel(const RunOptions &options)
{
    return !options.model.isEmpty() || !options.localModel.isEmpty();
}

RunStarter::RunStarter(Engine *engine, ServerKeys *keys, RunOptions *defaults, QWidget *window)
    : QObject(window)
    , m_engine(engine)
    , m_keys(keys)
    , m_defaults(defaults)
    , m_window(window)
{
    connect(keys, &ServerKeys::loaded, this, [this] {
        if (m_wizard)
            m_wizard->setPreferences(m_wizard->options(), m_keys->secretsFor(*m_defaults));
    });
}

void RunStarter::start(const RunOptions &options)
{
    if (m_keys->isLoading()) {
        connect(m_keys, &ServerKeys::loaded, this, [this, options] { start(options); });
        return;
    }
    const Secrets secrets = m_keys->secretsFor(options);
    onReady(m_engine->start(options, secrets), this, [this, options, secrets](const Result<QString> &run) {
        if (run) {
            emit started(*run);
            return;
        }
        wizard()->setOptions(options, secrets);
        wizard()->showProblem(run.error());
    });
}

void RunStarter::serve(TaskBox *box)
{
    m_box = box;
    connect(box, &TaskBox::startWanted, this, &RunStarter::startFromBox);
    connect(box, &TaskBox::wizardWanted, this, [this](RunOptions options) {
        // A model that was filled in before Cancel need not be filled in again.
        const bool keepsModel = m_wizard && !namesAModel(options) && namesAModel(m_wizard->options());
        if (keepsModel)
            m_wizard->modelForm()->applyTo(options);
        wizard()->setOptions(options, keepsModel ? m_wizard->secrets() : m_keys->secretsFor(options));
        wizard()->open();
    });
    refreshBox();
}

void RunStarter::refreshBox()
{
    m_box->setDefaults(m_next.value_or(*m_defaults));
}

void RunStarter::startFromBox(const RunOptions &options)
{
    if (m_keys->isLoading()) {
        connect(
            m_keys, &ServerKeys::loaded, this, [this, options] { startFromBox(options); },
            Qt::SingleShotConnection);
        return;
    }
    onReady(m_engine->start(options, m_keys->secretsFor(options)), this,
            [this, options](const Result<QString> &run) {
                if (!run) {
                    m_box->showProblem(run.error());
                    return;
                }
                // From now on the folder remembers what the command line gave for it.
                m_next = withoutGrants(m_engine->dataFolder(), m_next.value_or(*m_defaults));
                noteStarted(options, *run);
            });
}

void RunStarter::noteStarted(const RunOptions &options, const QString &run)
{
    if (exampleFilesFor(options).isEmpty())
        rememberFolder(m_engine->dataFolder(), options);
    WindowSettings(m_engine->dataFolder()).setLastStrategy(options.strategy);
    m_box->noteStarted(options.task);
    refreshBox();
    emit started(run);
}

void RunStarter::openWizard()
{
    if (namesAModel(loadDefaults(m_engine->dataFolder())))
        wizard()->openPastModel();
    else
        wizard()->open();
}

void RunStarter::showExample(const Example &example)
{
    wizard()->showExample(example);
}

void RunStarter::rerun(RunOptions options)
{
    // A fresh folder, so that the first run's files stay as it left them.
    options.workspace.clear();
    options.lastingEdits.clear();
    options.revealed.clear();
    wizard()->setOptions(options, m_keys->secretsFor(options));
    wizard()->open();
}

void RunStarter::openLibrary()
{
    auto *library = new LibraryDialog(m_engine, m_window);
    library->setAttribute(Qt::WA_DeleteOnClose);
    connect(library, &LibraryDialog::runWanted, this, [this](const Lessons &entry) {
        RunOptions options = wizard()->options();
        options.strategy = "meta";
        options.agent = {};
        options.task = entry.goal;
        options.constraints = entry.constraints;
        options.tips = entry.tips;
        rerun(options);
    });
    library->open();
}

void RunStarter::checkSetup()
{
    const RunOptions options = m_wizard ? m_wizard->options() : *m_defaults;
    const Secrets secrets = m_wizard ? m_wizard->secrets() : m_keys->secretsFor(options);
    (new DoctorDialog({.engine = m_engine, .options = options, .secrets = secrets}, m_window))->open();
}

RunOptions RunStarter::savedDefaults() const
{
    const RunOptions saved = loadDefaults(m_engine->dataFolder());
    RunOptions options = namesAModel(saved) ? saved : *m_defaults;
    // A host that the command line allows is for this launch alone.
    options.approval = saved.approval;
    return options;
}

void RunStarter::changeDefaults(const std::function<void(RunOptions &)> &change)
{
    RunOptions saved = savedDefaults();
    change(saved);
    saveDefaults(m_engine->dataFolder(), saved);
    change(*m_defaults);
    if (m_next)
        change(*m_next);
    refreshBox();
    if (!m_wizard)
        return;
    RunOptions draft = m_wizard->options();
    const QString server = draft.baseUrl;
    change(draft);
    Secrets secrets = m_keys->secretsFor(draft);
    if (secrets.modelKey.isEmpty() && draft.baseUrl == server)
        secrets.modelKey = m_wizard->secrets().modelKey;
    m_wizard->setOptions(draft, secrets);
}

void RunStarter::takeSavedPreferences()
{
    *m_defaults = withPreferencesOf(loadDefaults(m_engine->dataFolder()), *m_defaults);
    if (m_next)
        m_next = withPreferencesOf(*m_defaults, *m_next);
    refreshBox();
    if (m_wizard)
        m_wizard->setPreferences(withPreferencesOf(*m_defaults, m_wizard->options()),
                                 m_keys->secretsFor(*m_defaults));
}

RunWizard *RunStarter::wizard()
{
    if (!m_wizard) {
        m_wizard = new RunWizard(m_engine, m_window);
        m_wizard->modelForm()->useKeys(m_keys);
        m_wizard->modelForm()->lookForServersAt(m_localServers);
        RunOptions options = *m_defaults;
        options.holdPrompts = WindowSettings(m_engine->dataFolder()).reviewsPrompts();
        m_wizard->setOptions(options, m_keys->secretsFor(options));
        connect(m_wizard, &QDialog::accepted, this, &RunStarter::startFromWizard);
    }
    return m_wizard;
}

void RunStarter::saveChoices(const RunOptions &chosen)
{
    const QString dataFolder = m_engine->dataFolder();
    const RunOptions &given = m_wizard->givenOptions();
    const RunOptions saved = loadDefaults(dataFolder);
    RunOptions kept = withOnlyEditedHosts(chosen, given, saved);
    // It may be the interpreter of one folder.
    if (chosen.sandbox.python == given.sandbox.python && !given.workspace.isEmpty())
        kept.sandbox.python = saved.sandbox.python;
    saveDefaults(dataFolder, kept);
    // A run that is made again may have stopped holding, which says nothing of the next.
    if (chosen.holdPrompts != given.holdPrompts)
        WindowSettings(dataFolder).setReviewsPrompts(chosen.holdPrompts);
}

void RunStarter::startFromWizard()
{
    RunOptions options = m_wizard->options();
    if (const Result<> supplied = supplyExampleFiles(options); !supplied) {
        m_wizard->showProblem(supplied.error());
        return;
    }
    m_keys->remember(options, m_wizard->secrets());
    onReady(m_engine->start(options, m_wizard->secrets()), this, [this, options](const Result<QString> &run) {
        if (!run) {
            m_wizard->showProblem(run.error());
            return;
        }
        saveChoices(options);

        // The next agent keeps the server and limits, but inherits no goals, folder, approvals or grants.
        RunOptions next = loadDefaults(m_engine->dataFolder());
        next.baseUrl = options.baseUrl;
        next.profile = options.profile;
        next.model = options.model;
        next.cheapModel = options.cheapModel;
        next.localModel = options.localModel;
        m_next = next;
        noteStarted(options, *run);
        next.holdPrompts = WindowSettings(m_engine->dataFolder()).reviewsPrompts();
        m_wizard->setOptions(next, m_keys->secretsFor(next));
    });
}

} // namespace reins
