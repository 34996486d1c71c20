#pragma once

#include "support/Files.h"
#include "ui/common/Banner.h"
#include "ui/workspace/FileEditor.h"
#include "ui/workspace/WorkspacePanel.h"

#include <QAbstractButton>
#include <QLabel>
#include <QSaveFile>
#include <QTabWidget>
#include <QTemporaryDir>
#include <QTest>
#include <QTreeView>

namespace reins::test {

/// A workspace panel, shown, on an empty folder that has room for files outside it.
struct WorkspaceFixture
{
    QTemporaryDir outside;
    QString folder = outside.filePath("trip");
    WorkspacePanel panel;
    QTreeView *tree = panel.findChild<QTreeView *>("workspaceTree");
    QTabWidget *tabs = panel.findChild<QTabWidget *>("openFiles");

    WorkspaceFixture()
    {
        QDir().mkpath(folder);
        panel.resize(480, 720);
        panel.setFolder(folder);
        panel.show();
        QVERIFY(QTest::qWaitForWindowActive(&panel));
    }

    [[nodiscard]] QString path(const QString &name) const { return folder + '/' + name; }

    /// A widget of the current file's view.
    template <typename Widget>
    [[nodiscard]] Widget *part(const QString &name) const
    {
        return tabs->currentWidget()->findChild<Widget *>(name);
    }

    [[nodiscard]] FileEditor *editor() const { return part<FileEditor>("fileEditor"); }
    [[nodiscard]] QString banner() const { return part<Banner>("fileBanner")->text(); }
    [[nodiscard]] QString notice() const { return part<QLabel>("fileNotice")->text(); }

    void open(const QString &name)
    {
        panel.openFile(name);
        QTRY_VERIFY_WITH_TIMEOUT(!editor()->isLoading(), 60'000);
    }

    void edit(const QString &name, const QByteArray &content, const QString &typed)
    {
        makeFile(path(name), content);
        open(name);
        QTest::keyClicks(editor(), typed);
    }

    void replaceByRename(const QString &name, const QByteArray &content) const
    {
        QSaveFile file(path(name));
        QVERIFY(file.open(QFile::WriteOnly) && file.write(content) == content.size() && file.commit());
    }

    void click(const QString &name) const
    {
        auto *button = part<QAbstractButton>(name);
        QTRY_VERIFY(button->isVisible());
        QTest::mouseClick(button, Qt::LeftButton);
    }

    void pressSave() const
    {
        editor()->setFocus();
        QTest::keyClick(editor(), Qt::Key_S, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(!editor()->isSaving(), 60'000);
    }
};

} // namespace reins::test
