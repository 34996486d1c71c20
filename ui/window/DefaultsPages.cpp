#include "ui/window/DefaultsPages.h"

#include "session/ServerKeys.h"
#include "ui/common/Banner.h"
#include "ui/common/FormParts.h"
#include "ui/settings/SettingsPage.h"
#include "ui/window/RunStarter.h"
#include "ui/wizard/AdvancedForm.h"
#include "ui/wizard/LimitsForm.h"
#include "ui/wizard/ModelForm.h"
#include "ui/wizard/WebForm.h"
#include "util/Tr.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace reins {

namespace {

class DefaultsPage : public SettingsPage
{
public:
    DefaultsPage(const QString &name, const QString &title, const QString &icon, OptionsForm *form,
                 RunStarter *starter)
        : SettingsPage(name, title, icon)
        , m_form(form)
        , m_starter(starter)
        , m_status(new Banner)
        , m_saved(typed())
    {
        m_status->setObjectName("defaultsStatus");
        QPushButton *save = makeButton(Tr::tr("Save"), "saveDefaults");
        save->setIcon(themedIcon("save"));
        save->setShortcut(QKeySequence::Save);
        auto *foot = new QHBoxLayout;
        foot->addWidget(makeHint(Tr::tr("New runs begin from this. Starting one from the wizard saves what "
                                        "you chose there.")),
                        1);
        foot->addWidget(save);
        auto *layout = new QVBoxLayout(this);
        layout->addWidget(form, 1);
        layout->addWidget(m_status);
        layout->addLayout(foot);
        connect(save, &QPushButton::clicked, this, [this] { saveEdits(); });
        connect(form, &OptionsForm::changed, m_status, &Banner::clear);
    }

    [[nodiscard]] bool isEdited() const override { return typed() != m_saved; }

    bool saveEdits() override
    {
        if (const QString problem = m_form->problem(); !problem.isEmpty()) {
            m_status->showMessage(Tone::Bad, problem);
            return false;
        }
        const Typed now = typed();
        // A key that was still being read from the keychain must not count as cleared.
        if (now.keys != m_saved.keys || now.options.baseUrl != m_saved.options.baseUrl)
            rememberKeys();
        m_starter->changeDefaults([this](RunOptions &options) { m_form->applyTo(options); });
        m_saved = now;
        m_status->showMessage(Tone::Good, Tr::tr("Saved."));
        return true;
    }

private:
    struct Typed
    {
        RunOptions options;
        QStringList keys;

        bool operator==(const Typed &) const = default;
    };

    [[nodiscard]] Typed typed() const
    {
        RunOptions options;
        Secrets keys;
        m_form->applyTo(options);
        m_form->applyKeysTo(keys);
        return {options,
                {keys.modelKey, keys.braveKey, keys.serpApiKey, keys.x.consumerKey, keys.x.consumerSecret,
                 keys.x.accessToken, keys.x.accessTokenSecret}};
    }

    void rememberKeys()
    {
        RunOptions options = m_starter->savedDefaults();
        Secrets secrets = m_starter->keys()->secretsFor(options);
        m_form->applyTo(options);
        m_form->applyKeysTo(secrets);
        m_starter->keys()->remember(options, secrets);
    }

    OptionsForm *m_form;
    RunStarter *m_starter;
    Banner *m_status;
    Typed m_saved;
};

} // namespace

QList<SettingsPage *> makeDefaultsPages(RunStarter *starter)
{
    const RunOptions options = starter->savedDefaults();
    const Secrets secrets = starter->keys()->secretsFor(options);
    auto *model = new ModelForm(starter->engine());
    auto *limits = new LimitsForm;
    auto *web = new WebForm;
    auto *extras = new AdvancedForm;
    model->useKeys(starter->keys());
    model->lookForServersAt(starter->localServers());
    model->setOptions(options, secrets);
    limits->setOptions(options, secrets);
    limits->setPrice(model->price());
    web->setOptions(options, secrets);
    extras->setOptions(options, secrets);
    limits->showOnlyWhatIsSaved();
    extras->showOnlyWhatIsSaved();
    QObject::connect(model, &ModelForm::changed, limits,
                     [model, limits] { limits->setPrice(model->price()); });
    return {new DefaultsPage("defaultModel", Tr::tr("Model"), "send", model, starter),
            new DefaultsPage("defaultLimits", Tr::tr("Limits"), "pause", limits, starter),
            new DefaultsPage("defaultWeb", Tr::tr("Web"), "search", web, starter),
            new DefaultsPage("defaultExtras", Tr::tr("More for New Runs"), "add", extras, starter)};
}

} // namespace reins
