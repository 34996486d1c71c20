#pragma once

#include "commands/custom/CustomCommands.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace reins {

class ArgumentsForm;
class CodeEditor;
class FileTabs;

/// One custom command's files, its grant, and a place to try it.
class CustomCommandPanel : public QWidget
{
    Q_OBJECT

public:
    explicit CustomCommandPanel(QWidget *parent = nullptr);
    ~CustomCommandPanel() override;
    Q_DISABLE_COPY_MOVE(CustomCommandPanel)

    void showCommand(const CustomCommand &command, const CommandGrant &grant);
    void showBrokenFile(const QString &file);
    /// Runs it with the sample arguments, on a worker thread.
    void test(const CustomCommand &command, const CommandSetup &setup);

    void saveEdits();
    /// Saves them first, so that none comes back after its folder has gone.
    void closeFiles();
    [[nodiscard]] bool confirmClose();

signals:
    void grantChanged(const reins::CommandGrant &grant);
    void testWanted();

private:
    QLayout *makeGrantForm();
    QLayout *makeTestArea();
    void showFiles(const QString &file, const QStringList &run);
    void openChosenFile();
    void reportGrant();
    void stopTest();
    void setTesting(bool testing);

    QComboBox *m_files;
    FileTabs *m_tabs;
    QWidget *m_tools;
    QCheckBox *m_network;
    QLineEdit *m_secrets;
    QLabel *m_grantHint;
    ArgumentsForm *m_sample;
    CodeEditor *m_result;
    QPushButton *m_test;
    QPushButton *m_stop;

    QString m_file;
    QString m_name;
    std::stop_source m_testStop;
};

} // namespace reins
