// Times the real window, and prints each figure as a row of a Markdown table.
//
//     reins_bench_window [CASE [DIVISOR]]
//
// The divisor scales the case down. With "all" or no case, each runs in a process of its own.

#include "WindowBench.h"
#include "support/TestRegistry.h"

#include <QApplication>
#include <QProcess>

#include <algorithm>
#include <array>
#include <cstdio>

int main(int argc, char **argv)
{
    using namespace reins::bench;
    using Case = std::pair<QString, void (*)(int)>;
    const std::array<Case, 7> cases{{{"run", benchLongRun},
                                     {"tables", benchTables},
                                     {"list", benchRunList},
                                     {"folders", benchFolders},
                                     {"editor", benchEditor},
                                     {"markdown", benchMarkdown},
                                     {"launch", benchLaunch}}};

    reins::test::hideTheKeychain();
    const QApplication application(argc, argv);
    const QString wanted = QApplication::arguments().value(1, "all");
    const int divisor = QApplication::arguments().value(2, "1").toInt();
    const auto *chosen = std::ranges::find(cases, wanted, &Case::first);
    if ((wanted != "all" && chosen == cases.end()) || divisor < 1 || divisor > 100) {
        std::fputs(
            "Usage: reins_bench_window [all|run|tables|list|folders|editor|markdown|launch] [1 to 100]\n",
            stderr);
        return 2;
    }
    if (chosen != cases.end()) {
        chosen->second(divisor);
        return 0;
    }
    const auto failures = std::ranges::count_if(cases, [divisor](const Case &each) {
        return QProcess::execute(QApplication::applicationFilePath(), {each.first, QString::number(divisor)})
               != 0;
    });
    return failures == 0 ? 0 : 1;
}
