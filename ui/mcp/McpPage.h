#pragma once

#include "mcp/Server.h"
#include "mcp/ServerFile.h"
#include "ui/common/Theme.h"
#include "ui/settings/SettingsPage.h"

class QListWidget;
class QPushButton;

namespace reins {

class Banner;
class ProbeView;
class ServerForm;

/// The MCP Servers page: the servers that every run has. Switches are saved at once, and the form when the
/// user saves, tests or moves on.
class McpPage : public SettingsPage
{
    Q_OBJECT

public:
    explicit McpPage(QString dataFolder);
    ~McpPage() override;
    Q_DISABLE_COPY_MOVE(McpPage)

    bool confirmClose() override { return saveForm(); }

private:
    QWidget *makeListSide();
    QWidget *makeDetailSide();

    /// Shows a server, or with no name, an empty form for a new one.
    void choose(const QString &name);
    void showList();
    void showProbe();
    void showButtons();
    void say(Tone tone, const QString &text);
    [[nodiscard]] mcp::ServerConfig chosen() const;

    /// Each says whether all is saved, and otherwise shows why not.
    bool change(const std::function<Result<>(mcp::ServerConfigs &)> &edit);
    bool changeServer(const QString &name, const std::function<void(mcp::ServerConfig &)> &edit);
    bool saveForm();

    void chooseFile();
    void addServers(const Result<mcp::ServerConfigs> &found);
    void remove();
    void test();
    void stopTest();

    QString m_dataFolder;
    mcp::ServerConfigs m_servers;
    QString m_chosen;
    QHash<QString, mcp::Probe> m_probes;
    std::optional<std::stop_source> m_test;

    QListWidget *m_list;
    ServerForm *m_form;
    Banner *m_message;
    ProbeView *m_probeView;
    QPushButton *m_remove;
    QPushButton *m_save;
    QPushButton *m_revert;
    QPushButton *m_testButton;
};

} // namespace reins
