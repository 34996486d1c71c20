#pragma once

#include "mcp/ServerConfig.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace reins {

class ParagraphEdit;

/// The fields of one MCP server: a program to start, or an address to reach.
class ServerForm : public QWidget
{
    Q_OBJECT

public:
    explicit ServerForm(QWidget *parent = nullptr);

    void showServer(const mcp::ServerConfig &server);
    /// The given entry with what the user has changed since it was shown, or what is wrong with that.
    [[nodiscard]] Result<mcp::ServerConfig> appliedTo(mcp::ServerConfig server) const;
    [[nodiscard]] bool isEdited() const { return values() != m_shown; }

signals:
    void edited();

private:
    [[nodiscard]] QStringList values() const;
    [[nodiscard]] bool isRemote() const;
    void showRowsOfKind();

    QFormLayout *m_rows;
    QLineEdit *m_name;
    QComboBox *m_kind;
    QLineEdit *m_command;
    ParagraphEdit *m_args;
    ParagraphEdit *m_env;
    QLineEdit *m_folder;
    QLineEdit *m_url;
    ParagraphEdit *m_headers;
    QSpinBox *m_startSeconds;
    QSpinBox *m_callSeconds;
    QStringList m_shown;
};

} // namespace reins
