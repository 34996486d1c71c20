#include "ui/wizard/LocalOrServer.h"

#include "ui/wizard/LocalModelForm.h"

#include <QBoxLayout>
#include <QFrame>
#include <QRadioButton>

namespace reins {

LocalOrServer::LocalOrServer(Engine *engine, QWidget *serverForm)
    : m_useLocal(new QRadioButton(tr("A model on this computer: free, private, no account")))
    , m_useServer(new QRadioButton(tr("A server or provider")))
    , m_local(new LocalModelForm(engine))
{
    m_useLocal->setObjectName("useLocalModel");
    m_useServer->setObjectName("useServer");
    auto *rule = new QFrame;
    rule->setFrameStyle(int{QFrame::HLine} | int{QFrame::Sunken});

    auto *choices = new QHBoxLayout;
    choices->setSpacing(24);
    choices->addWidget(m_useLocal);
    choices->addWidget(m_useServer);
    choices->addStretch();
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addLayout(choices);
    layout->addWidget(rule);
    layout->addWidget(m_local, 1);
    layout->addWidget(serverForm, 1);
    m_useServer->setChecked(true);
    m_local->hide();

    connect(m_useLocal, &QRadioButton::toggled, this, [this, serverForm](bool local) {
        (local ? serverForm : m_local)->hide();
        (local ? m_local : serverForm)->show();
        emit changed();
    });
    connect(m_useServer, &QRadioButton::clicked, this, &LocalOrServer::serverChosen);
    connect(m_local, &LocalModelForm::changed, this, &LocalOrServer::changed);
}

RunOptions LocalOrServer::takeOptions(RunOptions options, const Secrets &secrets)
{
    const bool hasFile = !options.localModel.isEmpty();
    const bool newcomer =
        options.baseUrl == RunOptions().baseUrl && options.model.isEmpty() && secrets.modelKey.isEmpty();
    m_local->setModel({options.localModel, hasFile ? options.contextWindow : 0});
    (hasFile || newcomer ? m_useLocal : m_useServer)->setChecked(true);
    if (hasFile)
        options.contextWindow = 0;
    // A run with a local model has stored no server.
    if (hasFile && options.baseUrl.isEmpty()) {
        options.baseUrl = RunOptions().baseUrl;
        options.model.clear();
    }
    return options;
}

void LocalOrServer::applyTo(RunOptions &options) const
{
    options.localModel.clear();
    if (local() == nullptr)
        return;
    options.localModel = m_local->model().file;
    options.contextWindow = m_local->model().contextWindow;
}

const LocalModelForm *LocalOrServer::local() const
{
    return m_useLocal->isChecked() ? m_local : nullptr;
}

} // namespace reins
