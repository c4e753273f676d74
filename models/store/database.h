#pragma once

#include "models/domain/base/result.h"
#include "models/domain/runs/abilities.h"

#include <memory>
#include <optional>

namespace SQLite {
class Exception;
} // namespace SQLite

namespace runboard {

class SqlConnection;

/// One connection to the store, for one thread. SQLiteCpp throws; here that becomes error values.
class Database
{
public:
    /// Creates the store or brings it up to date. One from a newer version is refused untouched.
    /// One that turns out damaged, now or later, is set aside: see recovery.h.
    [[nodiscard]] static Result<Database> open(const QString &path, Vocabularies vocabularies,
                                               const std::function<void()> &beforeMigration = {});

    Database(Database &&) noexcept;
    Database &operator=(Database &&) noexcept;
    ~Database();

    /// Its file was rebuilt or moved, so it has to be opened anew.
    bool isReplaced() const;
    const Vocabulary &vocabularyOf(const QString &provider) const { return m_vocabularies(provider); }

    /// One consistent view, into a new file without free pages. Writers need not wait for it.
    [[nodiscard]] Done copyTo(const QString &path);

    /// Writes the file anew and empties its log, so that neither holds what was deleted or replaced.
    [[nodiscard]] Done purge();

    /// Runs `work(SqlConnection &)` on one consistent view of the store.
    template <typename Work>
    [[nodiscard]] auto read(Work work)
    {
        return transact("BEGIN", work);
    }

    /// Runs `work(SqlConnection &)` wholly or not at all.
    template <typename Work>
    [[nodiscard]] auto write(Work work)
    {
        return transact("BEGIN IMMEDIATE", work);
    }

private:
    Database(QString path, Vocabularies vocabularies);

    template <typename Work, typename Value = std::invoke_result_t<Work, SqlConnection &>>
    Result<Value> transact(const char *begin, Work &work)
    {
        if constexpr (std::is_void_v<Value>) {
            return inTransaction(begin, work);
        } else {
            Value value{};
            const Done done = inTransaction(begin, [&](SqlConnection &sql) { value = work(sql); });
            return done ? Result<Value>(std::move(value)) : failure(done.error());
        }
    }

    Done inTransaction(const char *begin, const std::function<void(SqlConnection &)> &work);
    Done connect(const std::function<void()> &beforeMigration);
    Error errorFor(const SQLite::Exception &exception);

    QString m_path;
    Vocabularies m_vocabularies;
    std::unique_ptr<SqlConnection> m_sql;
    std::optional<int> m_generation;
};

} // namespace runboard
