#pragma once

#include "models/analysis/errors/joberror.h"

#include <QRegularExpression>
#include <bitset>

namespace runboard {

/// A row of resources/rules/errors.yml. docs/architecture.md explains the columns.
struct ErrorRule
{
    /// From the least telling to the most.
    enum class Kind : quint8 {
        Harmless,
        /// A test has passed on a retry.
        Retried,
        Exit,
        Wrapper,
        Generic,
        /// A form that many tools share.
        Shape,
        Exception,
        Cause,
        Summary,
        Diagnostic,
        Verdict,
        Crash,
        Test,
        Fault
    };
    /// Whose class it replaces, when it matches in another row's text.
    enum class Overrides : quint8 { None, AllButTests, All };

    /// A line near the one that matched.
    struct Neighbour
    {
        QRegularExpression pattern;
        std::optional<QRegularExpression> until;
        /// What the line before it must be.
        std::optional<QRegularExpression> after;
        int within = 0;
        int lines = 1;
        /// Which of its lines is the cause: 1 for the first, -1 for the last, 0 for none.
        int cause = 1;
        bool isRequired = false;
        bool isShown = true;
    };

    QString name;
    Kind kind = Kind::Generic;
    std::optional<ErrorClass> errorClass;
    Overrides overrides = Overrides::None;
    QRegularExpression pattern;
    /// Above it: the test or the file.
    std::optional<Neighbour> subject;
    /// Below it, or else above it: the assertion or the message.
    std::optional<Neighbour> detail;
    std::optional<Neighbour> earlier;
    /// Below the detail: what is not shown, but tells this failure from another, such as the expected value.
    std::optional<Neighbour> more;
    std::optional<Neighbour> moreAbove;
    /// Of a wrapper: it says which package, target or environment has failed, which may be all that tells of it.
    bool namesAPart = false;
    /// The line, above it or else below it, that names its test's package or file.
    std::optional<Neighbour> packageAbove;
    std::optional<Neighbour> packageBelow;
    /// The test's name goes on over the next lines, up to one that matches this.
    std::optional<QRegularExpression> continued;
};

class ErrorRules
{
public:
    /// By position in `rules()`.
    using Set = std::bitset<192>;

    static const ErrorRules &instance();

    const std::vector<ErrorRule> &rules() const { return m_rules; }
    /// What is wrong with the table, which a test requires to be nothing.
    const QStringList &faults() const { return m_faults; }

    /// The rows that have a hint in this line. It takes about a nanosecond a byte, where patterns take a hundred.
    Set hintedIn(QByteArrayView line) const;
    /// The rows that have no hints.
    const Set &unhinted() const { return m_unhinted; }
    /// Trimmed, and without what other programs have put in front.
    QString withoutPrefixes(const QString &line) const;
    /// These lines only pass on that another program has failed.
    bool isARelay(const QStringList &lines) const;
    bool isOfAPassingTest(const QString &line) const;
    std::optional<ErrorClass> classOfCommand(const QString &command) const;

private:
    struct Hint
    {
        std::string text;
        Set rules;
    };

    ErrorRules();

    void addHint(const std::string &text);

    std::vector<ErrorRule> m_rules;
    std::vector<std::pair<QRegularExpression, ErrorClass>> m_commands;
    QRegularExpression m_prefixes;
    QRegularExpression m_relays;
    /// By a hash of a hint's first four bytes: 0, or one more than its place in `m_hints`.
    std::vector<quint16> m_buckets;
    std::vector<std::vector<Hint>> m_hints;
    Set m_unhinted;
    QStringList m_faults;
};

} // namespace runboard
