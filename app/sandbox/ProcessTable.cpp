#include "sandbox/ProcessTable.h"

#include "sandbox/ProcessTree.h"
#include "workspace/Walk.h"

#include <QDir>

namespace reins {

static QString pagedText(const RunningJob::Output &printed)
{
    return printed.errors.isEmpty() ? printed.output : printed.output + "\nstderr:\n" + printed.errors;
}

QString endingOf(const RunningJob &job)
{
    if (job.state() != RunningJob::State::Ended)
        return {};
    return job.reason().isEmpty() ? QString("Exit code %1.").arg(job.exitCode()) : job.reason();
}

JobResult newsOf(RunningJob &job, int number, qsizetype mostCharacters)
{
    // The state comes first, so that a job which has ended has nothing more to print.
    const RunningJob::State state = job.state();
    const RunningJob::Output news = job.takeNewOutput();
    const bool isCut = std::max(news.output.size(), news.errors.size()) > mostCharacters;
    const RunningJob::Output whole = isCut ? job.wholeOutput() : RunningJob::Output();
    const auto shortened = [&](const QString &text, qsizetype linesBefore) {
        return withMiddleLeftOut(text, mostCharacters, [&](qsizetype line) {
            return number == 0 ? QString("To see them, send the output to a file.")
                               : QString("read_process shows them, with process %1 and offset %2.")
                                     .arg(number)
                                     .arg(std::max<qsizetype>(0, linesBefore) + line);
        });
    };
    return {
        .process = {.exitCode = job.exitCode(),
                    .output = shortened(news.output, whole.output.count(u'\n') - news.output.count(u'\n')),
                    .errors =
                        shortened(news.errors, pagedText(whole).count(u'\n') - news.errors.count(u'\n'))},
        .number = number,
        .isRunning = state == RunningJob::State::Running,
        .lasts = state != RunningJob::State::Ended,
        .stoppedBecause = job.reason()};
}

void ProcessTable::keepIn(const QString &folder)
{
    const std::scoped_lock lock(m_mutex);
    m_folder = folder;
    for (const QString &name : namesInFolder(folder))
        m_lastNumber = std::max(m_lastNumber, name.toInt());
}

void ProcessTable::hideWhenKeeping(const Redactor &keys)
{
    const std::scoped_lock lock(m_mutex);
    m_keys = keys;
}

void ProcessTable::begin(const std::shared_ptr<RunningJob> &job, const QString &title)
{
    const std::scoped_lock lock(m_mutex);
    m_entries.append({0, title, job});
}

int ProcessTable::finish(const std::shared_ptr<RunningJob> &job, bool keepsOutput)
{
    // Any window has room for a shorter one.
    constexpr qsizetype longOutput = 1000;
    constexpr qsizetype mostEnded = 8;
    const bool lasts = job->state() != RunningJob::State::Ended;
    const bool isWorthANumber = lasts || (keepsOutput && pagedText(job->wholeOutput()).size() > longOutput);
    const std::scoped_lock lock(m_mutex);
    Entry entry = m_entries.takeAt(std::ranges::find(m_entries, job, &Entry::job) - m_entries.begin());
    if (!lasts && (!isWorthANumber || m_folder.isEmpty()))
        return 0;
    entry.number = ++m_lastNumber;
    save(entry);
    if (lasts)
        m_entries.append(entry);
    const auto hasEnded = [](const Entry &other) {
        return other.number > 0 && other.job->state() == RunningJob::State::Ended;
    };
    if (std::ranges::count_if(m_entries, hasEnded) > mostEnded)
        save(m_entries.takeAt(std::ranges::find_if(m_entries, hasEnded) - m_entries.begin()));
    return entry.number;
}

void ProcessTable::save(const Entry &entry) const
{
    if (QFile file(fileOf(entry.number));
        !m_folder.isEmpty() && QDir().mkpath(m_folder) && file.open(QIODevice::WriteOnly))
        file.write(m_keys.text(pagedText(entry.job->wholeOutput())).toUtf8());
}

void ProcessTable::saveAll() const
{
    for (const Entry &entry : entries()) {
        if (entry.number > 0)
            save(entry);
    }
}

QList<ProcessTable::Entry> ProcessTable::entries() const
{
    const std::scoped_lock lock(m_mutex);
    // A shared copy would be read outside the lock.
    return {m_entries.cbegin(), m_entries.cend()};
}

std::shared_ptr<RunningJob> ProcessTable::job(int number) const
{
    const QList<Entry> all = entries();
    const auto found = std::ranges::find(all, number, &Entry::number);
    return found == all.end() || number <= 0 ? nullptr : found->job;
}

QList<std::shared_ptr<RunningJob>> ProcessTable::liveJobs() const
{
    QList<std::shared_ptr<RunningJob>> jobs;
    for (const Entry &entry : entries()) {
        if (entry.job->state() != RunningJob::State::Ended)
            jobs.append(entry.job);
    }
    return jobs;
}

std::optional<QString> ProcessTable::wholeOutput(int number) const
{
    if (const std::shared_ptr<RunningJob> known = job(number))
        return pagedText(known->wholeOutput());
    QFile file(fileOf(number));
    return !m_folder.isEmpty() && file.open(QIODevice::ReadOnly)
               ? std::optional(QString::fromUtf8(file.readAll()))
               : std::nullopt;
}

QList<ProcessInfo> ProcessTable::list() const
{
    constexpr qsizetype mostLookedAt = 100;
    QList<ProcessInfo> list;
    for (const Entry &entry : entries()) {
        list.append({entry.number, entry.title, endingOf(*entry.job), entry.job->screen(),
                     portsServedBy(descendantsOf(entry.job->keeper(), mostLookedAt))});
    }
    return list;
}

} // namespace reins
