#pragma once

#include "models/domain/base/wholefile.h"
#include "views/reports/jsonvalue.h"

#include <vector>

namespace runboard::reportjson {

/// Writes an indented JSON document piece by piece, so that no long list has to be in memory.
class JsonWriter
{
public:
    explicit JsonWriter(Output output)
        : m_output(std::move(output))
    {
    }

    /// `key` is null for an item of an array, and for the document itself.
    void beginObject(const char *key = nullptr) { begin(key, '{', '}'); }
    void beginArray(const char *key) { begin(key, '[', ']'); }
    void end();
    void write(const JsonValue &value, const char *key = nullptr);
    void writeMembers(const JsonValue &object);

private:
    struct Level
    {
        char closer = 0;
        bool isEmpty = true;
    };

    void begin(const char *key, char opener, char closer);
    QByteArray lead(const char *key);
    QByteArray lineBreak() const { return '\n' + QByteArray(std::ssize(m_levels), ' '); }

    Output m_output;
    std::vector<Level> m_levels;
};

QByteArray jsonBytes(const JsonValue &value);

} // namespace runboard::reportjson
