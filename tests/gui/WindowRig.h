#pragma once

#include "engine/Engine.h"
#include "support/ScriptedModel.h"
#include "ui/window/MainWindow.h"

#include <QTemporaryDir>
#include <QTest>

namespace reins::test {

/// The real window and engine on a temporary profile, with a scripted model. It reaches only what a user can
/// see, by object name, and each action waits for its widget and says whether it came:
///
///     rig.model.propose("list_files", {{"directory", "."}});
///     rig.start();
///     QVERIFY(rig.click("approve"));
class WindowRig
{
public:
    WindowRig();

    /// As `reins --agent` does, with `options`.
    void start() const { window->start(options); }
    /// Quits, opens the program again, and shows the newest run.
    void restart();

    /// Null when no such widget is visible just now.
    template <typename T = QWidget>
    [[nodiscard]] T *visible(const QString &name) const
    {
        const QList<T *> all = window->findChildren<T *>(name);
        const auto found = std::ranges::find_if(all, &QWidget::isVisible);
        return found == all.end() ? nullptr : *found;
    }

    /// Waits until it is visible and enabled. Null if it never is.
    template <typename T = QWidget>
    [[nodiscard]] T *find(const QString &name) const
    {
        if (!waitFor([&] { return visible<T>(name) && visible<T>(name)->isEnabled(); }))
            return nullptr;
        // A widget that has just appeared is not yet where it will be.
        for (int depth = 0; depth < 5; ++depth)
            QCoreApplication::sendPostedEvents();
        return visible<T>(name);
    }

    [[nodiscard]] bool click(const QString &name) const;
    /// Replaces what the field holds.
    [[nodiscard]] bool type(const QString &name, const QString &text) const;
    /// Goes to whatever has the keyboard, through the window's shortcuts.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = Qt::ControlModifier) const;
    /// Clicks the last link in the timeline with this text.
    [[nodiscard]] bool clickLink(const QString &text) const;
    [[nodiscard]] bool chooseRun(const QString &title) const;

    /// Of a label, banner, field, editor or the timeline. Empty when it is not visible.
    [[nodiscard]] QString text(const QString &name) const;
    /// Waits until the widget's text contains this.
    [[nodiscard]] bool shows(const QString &name, const QString &part) const;
    /// What the run list says under the title.
    [[nodiscard]] QString stateOf(const QString &title) const;
    /// Waits until the banner says so and the timeline has the answer.
    [[nodiscard]] bool finishes() const;

    [[nodiscard]] QString prompt(qsizetype request) const
    {
        return promptOf(model.requests().value(request));
    }
    [[nodiscard]] QString file(const QString &name) const { return options.workspace + '/' + name; }
    /// Of the modal dialog, or else the window. See saveLightAndDark().
    void screenshot(const QString &name) const;

    static bool waitFor(const std::function<bool()> &condition) { return QTest::qWaitFor(condition, 10'000); }

    QTemporaryDir folder;
    ScriptedModel model;
    /// The agent "Scout" with one goal, whose commands are all held.
    RunOptions options;
    std::unique_ptr<Engine> engine;
    std::unique_ptr<MainWindow> window;

private:
    void open();
    [[nodiscard]] QModelIndex rowOf(const QString &title) const;
};

} // namespace reins::test
