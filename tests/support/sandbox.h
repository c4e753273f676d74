#pragma once

#include "models/domain/projects/filter.h"
#include "models/net/network.h"
#include "models/platform/keychain.h"
#include "models/sync/projectsync.h"
#include "tests/support/fakegithub.h"
#include "tests/support/fixtures.h"
#include "tests/support/snapshot.h"

#include <QTemporaryDir>

namespace runboard::test {

inline constexpr Pacing quickPacing{.firstBackOff = 1ms, .blindPause = 20ms, .patience = 5s};

class MemoryKeychain : public Keychain
{
public:
    bool isAvailable() const override { return available; }
    void read(const QString &host, QObject *context, std::function<void(std::optional<QByteArray>)> done) override;
    void write(const QString &host, const QByteArray &secret, QObject *context,
               std::function<void(bool)> done) override;

    bool available = true;
    QHash<QString, QByteArray> secrets;
};

/// An empty data directory, a fake GitHub, and the real client between them.
struct Sandbox
{
    explicit Sandbox(std::vector<Run> runs = {});

    DataDirectory directory() const { return {folder.path(), vocabularyOf}; }

    SyncEnvironment environment();
    void editPreferences(const std::function<void(Preferences &)> &edit);
    /// Adds the project on first use.
    ProjectId project();
    SyncReport sync(const SyncRequest &request = {});
    SnapshotPtr snapshot(const Filter &filter = {});

    QTemporaryDir folder;
    FakeGitHub github;
    Network network{quickPacing};
    Token token{FakeGitHub::token, u"the test"_s};
    Time now = noon + 2h;
    /// Moves the clocks of environments that were handed out earlier, too.
    std::shared_ptr<std::atomic<Seconds>> slept = std::make_shared<std::atomic<Seconds>>();

private:
    std::optional<ProjectId> m_project;
};

/// `count` runs of `jobs` annotated jobs each, `gap` apart, ending at noon.
std::vector<Run> history(int count, int jobs, Seconds gap = 1h);

} // namespace runboard::test
