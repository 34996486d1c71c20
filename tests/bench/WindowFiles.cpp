#include "WindowBench.h"
#include "support/Files.h"
#include "ui/run/SidePanels.h"
#include "ui/workspace/FileEditor.h"
#include "ui/workspace/MarkdownView.h"

#include <QFile>
#include <QScrollBar>
#include <QTest>
#include <QTreeView>

#include <optional>
#include <utility>

#include <unistd.h>

namespace reins::bench {
namespace {

/// The window on a short run, with its Workspace panel in front.
struct FileDesk
{
    FileDesk()
    {
        makeShortRun(rig, 1);
        desk.emplace(rig);
        desk->welcome();
        open("note-1.txt");
        watch([] {}, [this] { return editor() != nullptr && !editor()->isLoading(); });
        watchFor(200);
    }

    void open(const QString &path) const { desk->shown<SidePanels>()->showFile(path, 0); }
    [[nodiscard]] FileEditor *editor() const { return desk->shown<FileEditor>(); }

    test::EngineRig rig;
    std::optional<Desk> desk;
};

/// Takes in what is put off until after the condition holds, such as layout and painting.
Times blockOf(const std::function<void()> &action, const std::function<bool()> &done, int afterMs = 400)
{
    const Times during = watch(action, done).longestBlock;
    return longerOf(during, watchFor(afterMs).longestBlock);
}

/// Hard links, which are quicker to make than files.
void fillFolder(const QString &folder, int count)
{
    constexpr int linksToAFile = 10'000;
    QString original;
    for (int number = 0; number < count; ++number) {
        const QString path = folder + QString("/harbour-%1.txt").arg(number);
        if (number % linksToAFile == 0) {
            original = path;
            test::makeFile(path, "tide\n");
        } else {
            require(::link(QFile::encodeName(original).constData(), QFile::encodeName(path).constData()) == 0,
                    "Cannot make " + path);
        }
    }
}

} // namespace

void benchFolders(int divisor)
{
    constexpr int folders = 100;
    const int files = 100'000 / divisor;
    const FileDesk bench;
    fillFolder(bench.rig.file("flat"), files);
    for (int folder = 0; folder < folders; ++folder)
        fillFolder(bench.rig.file(QString("spread/%1").arg(folder)), files / folders);
    auto *tree = bench.desk->shown<QTreeView>("workspaceTree");
    const QAbstractItemModel *model = tree->model();
    watch([] {}, [model] { return model->rowCount() == 3; });

    const QString what = QString("%L1 files in one folder: longest block while ").arg(files);
    const QPersistentModelIndex flat = model->index(0, 0);
    report(what + "it opens",
           blockOf([&] { tree->expand(flat); }, [&] { return model->rowCount(flat) == files; }));
    report(what + "a file is added", blockOf([&] { test::makeFile(bench.rig.file("flat/new.txt"), "new\n"); },
                                             [&] { return model->rowCount(flat) == files + 1; }));
    report(what + "its last file is opened",
           blockOf([&] { bench.open("flat/new.txt"); },
                   [&] { return tree->currentIndex().data() == "new.txt"; }));
    report(what + "a file is deleted", blockOf([&] { QFile::remove(bench.rig.file("flat/harbour-1.txt")); },
                                               [&] { return model->rowCount(flat) == files; }));

    tree->collapse(flat);
    const QPersistentModelIndex spread = model->index(1, 0);
    watch([&] { tree->expand(spread); }, [&] { return model->rowCount(spread) == folders; });
    Times longest;
    for (int row = 0; row < folders; ++row) {
        const QModelIndex folder = model->index(row, 0, spread);
        longest = longerOf(
            longest, blockOf([&] { tree->expand(folder); }, [&] { return model->rowCount(folder) > 0; }, 5));
    }
    report(QString("%L1 files in %2 folders: longest block while all are opened").arg(files).arg(folders),
           longest);
}

void benchEditor(int divisor)
{
    const FileDesk bench;
    const QByteArray line = "total = sum(fare for fare in fares if fare > 0)  # timber, salt and wool\n";
    const qsizetype size = 20'000'000 / divisor;
    test::makeFile(bench.rig.file("large.py"), line.repeated(size / line.size()));

    const QString what = QString("File of %1 MB: longest block while ").arg(static_cast<double>(size) / 1e6);
    const auto loaded = [&bench] { return bench.editor() != nullptr && !bench.editor()->isLoading(); };
    report(what + "it opens", blockOf([&bench] { bench.open("large.py"); }, loaded));
    FileEditor *editor = bench.editor();
    require(editor->length() > size - line.size(), "The editor lacks some of the file.");
    const auto typeAtBothEnds = [editor] {
        for (const Qt::Key end : {Qt::Key_End, Qt::Key_Home}) {
            QTest::keyClick(editor, end, Qt::ControlModifier);
            QTest::keyClick(editor, Qt::Key_X);
        }
    };
    report(what + "a letter is typed at each end",
           blockOf(typeAtBothEnds, [editor] { return editor->hasEdits(); }));
    report(what + "it is saved",
           blockOf([editor] { editor->save(); }, [editor] { return !editor->hasEdits(); }, 1000));
    report(what + "it is closed", blockOf([&bench] { bench.open("note-1.txt"); }, loaded));
}

void benchMarkdown(int divisor)
{
    const FileDesk bench;
    const QByteArray section =
        "## A harbour\n\nVessels berthed at dawn with **timber** and *salt*, as [the log](note-1.txt) says. "
        "The tide turned at noon, and the last of them had left by dusk.\n\n- timber\n- salt\n- `wool`\n\n"
        "| Vessel | Tons |\n|---|---|\n| Gull | 39 |\n| Tern | 12 |\n\n```sh\npython tides.py\n```\n\n";
    const qsizetype size = MarkdownView::sizeLimit / divisor;
    test::makeFile(bench.rig.file("large.md"), section.repeated(size / section.size()));

    // The layout goes on after the first page is shown, until the scroll bar's range stands still.
    int range = 0;
    Times changed = Times::now();
    const auto laidOut = [&] {
        const auto *view = bench.desk->shown<MarkdownView>();
        const int now = view != nullptr ? view->verticalScrollBar()->maximum() : 0;
        if (std::exchange(range, now) != now || now == 0)
            changed = Times::now();
        return (Times::now() - changed).wall > 1500;
    };
    const QString what = QString("Markdown preview of %1 KiB: longest block while ").arg(size / 1024);
    report(what + "it opens", blockOf([&bench] { bench.open("large.md"); }, laidOut));
    changed = Times::now();
    report(what + "the window is resized",
           blockOf([&bench] { bench.desk->shown<SidePanels>()->window()->resize(1180, 720); }, laidOut));
    report(what + "it is closed", blockOf([&bench] { bench.open("note-1.txt"); }, [] { return true; }));
}

} // namespace reins::bench
