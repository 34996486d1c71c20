#pragma once

#include "agent/RunStatus.h"
#include "trial/Trial.h"

#include <QLockFile>

#include <memory>

namespace reins::trial {

/// A trial as it is kept, in `trials` in the data folder: its definition with its files, a log of its
/// attempts, and their workspaces. The functions block.
class TrialFolder
{
public:
    TrialFolder() = default;

    static Result<TrialFolder> create(const QString &dataFolder, const Trial &trial);
    /// After Trial::checkReady().
    static Result<TrialFolder> createIfReady(const QString &dataFolder, const Trial &trial);
    /// Newest first.
    static QList<TrialFolder> all(const QString &dataFolder);
    /// The newest with the same runs to make, unless it is complete.
    static std::optional<TrialFolder> unfinished(const QString &dataFolder, const Trial &trial);

    [[nodiscard]] const QString &path() const { return m_path; }
    [[nodiscard]] QString name() const;
    [[nodiscard]] QDateTime created() const;
    [[nodiscard]] QString workspaceOf(qsizetype attempt) const;
    /// Null while another process is running the trial.
    [[nodiscard]] std::unique_ptr<QLockFile> lock() const;

    [[nodiscard]] Result<Trial> trial() const;
    [[nodiscard]] Result<> save(const Trial &trial) const;
    [[nodiscard]] Result<Results> results() const;
    [[nodiscard]] Result<> record(qsizetype index, const Attempt &attempt) const;

private:
    explicit TrialFolder(QString path);

    QString m_path;
};

/// Empty if no trial has the run.
QString variantOfRun(const QString &dataFolder, const RunSummary &run);

/// Tells the runs of trials from the user's own, which are the ones that lists show.
class TrialRunFilter
{
public:
    explicit TrialRunFilter(const QString &dataFolder);
    bool operator()(const RunSummary &run) const;

private:
    QString m_root;
};

} // namespace reins::trial
