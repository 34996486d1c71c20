#pragma once

#include "journal/Database.h"

namespace reins::test {

/// Where the runs of tests/data/journals took place.
inline constexpr QLatin1StringView fixtureFolder("/fixture");

/// By a plain connection, which leaves the format as it is.
inline void moveWorkspaces(const QString &journal, const QString &from, const QString &to)
{
    Database database(journal);
    database.execute("UPDATE runs SET workspace = replace(workspace, ?, ?)", {from, to});
    database.execute("UPDATE events SET data = replace(data, ?, ?), detail = replace(detail, ?, ?)",
                     {from, to, from, to});
    database.executeOnce("VACUUM");
}

} // namespace reins::test
