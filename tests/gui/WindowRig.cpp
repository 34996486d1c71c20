#include "WindowRig.h"

#include "Screenshots.h"
#include "session/RunSession.h"
#include "support/Await.h"
#include "ui/common/Banner.h"
#include "ui/editor/CodeEditor.h"
#include "ui/run/RunPage.h"
#include "ui/runs/RunListModel.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QPlainTextEdit>
#include <QTextBrowser>

namespace reins::test {

WindowRig::WindowRig()
{
    options.baseUrl = model.baseUrl();
    options.model = "scripted";
    options.workspace = folder.filePath("workspace");
    options.agent = {"Scout", "plans short trips", {"Write a plan for two days in Porto to plan.md"}};
    open();
}

void WindowRig::open()
{
    engine = std::make_unique<Engine>(folder.filePath("data"));
    RunOptions defaults = options;
    defaults.agent = {};
    window = std::make_unique<MainWindow>(engine.get(), defaults);
    window->show();
    window->activateWindow();
    if (!QTest::qWaitForWindowActive(window.get()))
        qWarning("The window did not become active.");
}

void WindowRig::restart()
{
    window->close();
    window.reset();
    engine.reset();
    open();
    window->welcome();
    auto *runs = find<QListView>("runList");
    if (!await(engine->runs()).value().isEmpty() && waitFor([runs] { return runs->model()->rowCount() > 0; }))
        runs->setCurrentIndex(runs->model()->index(0, 0));
}

bool WindowRig::click(const QString &name) const
{
    QWidget *widget = find(name);
    if (widget)
        QTest::mouseClick(widget, Qt::LeftButton);
    return widget != nullptr;
}

bool WindowRig::type(const QString &name, const QString &text) const
{
    QWidget *widget = find(name);
    if (!widget)
        return false;
    widget->setFocus();
    QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(widget, text);
    return true;
}

void WindowRig::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    // With no window manager, nothing else gives the keyboard back after a dialog.
    window->activateWindow();
    // To qWaitForWindowActive(), the window is active while a dialog of its own still is.
    if (waitFor([this] { return QApplication::activeWindow() == window.get(); }))
        QTest::keyClick(window->focusWidget() ? window->focusWidget() : window.get(), key, modifiers);
}

bool WindowRig::clickLink(const QString &text) const
{
    if (!shows("timeline", text))
        return false;
    auto *timeline = visible<QTextBrowser>("timeline");
    const QTextDocument *document = timeline->document();
    QTextCursor link = document->find(text, document->characterCount() - 1, QTextDocument::FindBackward);
    while (!link.isNull() && !link.charFormat().isAnchor())
        link = document->find(text, link, QTextDocument::FindBackward);
    if (link.isNull())
        return false;
    link.setPosition(link.selectionStart() + 1);
    timeline->setTextCursor(link);
    QTest::mouseClick(timeline->viewport(), Qt::LeftButton, {}, timeline->cursorRect(link).center());
    return true;
}

QModelIndex WindowRig::rowOf(const QString &title) const
{
    const QAbstractItemModel *runs = visible<QListView>("runList")->model();
    return runs->match(runs->index(0, 0), Qt::DisplayRole, title).value(0);
}

bool WindowRig::chooseRun(const QString &title) const
{
    if (!waitFor([&] { return rowOf(title).isValid(); }))
        return false;
    const auto *list = visible<QListView>("runList");
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(rowOf(title)).center());
    return shows("runTitle", title);
}

QString WindowRig::stateOf(const QString &title) const
{
    return rowOf(title).data(RunListModel::StateRole).toString();
}

QString WindowRig::text(const QString &name) const
{
    const QWidget *widget = visible(name);
    if (const auto *banner = qobject_cast<const Banner *>(widget))
        return banner->text();
    if (const auto *editor = qobject_cast<const CodeEditor *>(widget))
        return editor->text();
    if (const auto *edit = qobject_cast<const QTextEdit *>(widget))
        return edit->toPlainText();
    if (const auto *edit = qobject_cast<const QPlainTextEdit *>(widget))
        return edit->toPlainText();
    return widget ? widget->property("text").toString() : QString();
}

bool WindowRig::shows(const QString &name, const QString &part) const
{
    if (waitFor([&] { return text(name).contains(part); }))
        return true;
    qWarning().noquote() << name << "shows:" << text(name) << "\nending shows:" << text("ending");
    return false;
}

static bool hasHeardTheEnd(const RunPage *page)
{
    bool ended = false;
    for (const Event &event : page->session()->events()) {
        if (event.type() == EventType::Run || event.type() == EventType::End)
            ended = event.type() == EventType::End;
    }
    return ended;
}

bool WindowRig::finishes() const
{
    // The status, which the banner follows, comes before the event with the answer.
    return shows("ending", "has finished") && waitFor([this] {
               const auto *page = visible<RunPage>(QString());
               return page && hasHeardTheEnd(page);
           });
}

void WindowRig::screenshot(const QString &name) const
{
    QWidget *dialog = QApplication::activeModalWidget();
    saveLightAndDark(dialog ? dialog : window.get(), "window-" + name);
}

} // namespace reins::test
