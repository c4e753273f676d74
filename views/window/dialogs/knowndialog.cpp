#include "views/window/dialogs/knowndialog.h"

#include "models/topics/projects/knowntext.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {

KnownDialog::KnownDialog(Queries &queries, const Scope &scope, const QString &title, KnownIssue mark, QWidget *parent)
    : QDialog(parent)
    , m_queries(queries)
    , m_project(scope.project().id)
    , m_now(scope.now)
    , m_mark(std::move(mark))
    , m_issue(textField(Tr::tr("Address of its issue")))
    , m_owner(textField(Tr::tr("Owner")))
    , m_note(textField(Tr::tr("Note")))
    , m_ends(new QCheckBox(Tr::tr("Known until the end of")))
    , m_isPattern(new QCheckBox(Tr::tr("These are regular expressions")))
    , m_matches(new TableView(Tr::tr("What the rule matches")))
    , m_buttons(okAndCancel(this))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Mark as known"));
    m_issue->setText(m_mark.issue);
    m_owner->setText(m_mark.owner);
    m_note->setText(m_mark.note);
    m_ends->setChecked(m_mark.until.has_value());
    m_until->setAccessibleName(Tr::tr("Last day"));
    m_until->setCalendarPopup(true);
    m_until->setMinimumWidth(fontMetrics().horizontalAdvance(u"0000-00-00"_s) + 3 * fontMetrics().height());
    m_until->setDisplayFormat(u"yyyy-MM-dd"_s);
    m_until->setMinimumDate(toLocal(m_now).date());
    m_until->setDate(toLocal(m_mark.until.value_or(m_now + Days(14)) - 1s).date());
    m_until->setEnabled(m_ends->isChecked());
    QWidget *ruleCard = buildRule();
    setLayout(column(
        {(new Label(title, Tone::Plain, Label::Fit::Elide))->strong(1.1),
         new Label(
             Tr::tr(
                 "A known problem no longer needs attention, but the branch stays red. It comes back if it spreads, or if its issue is closed and it happens again."),
             Tone::Quiet, Label::Fit::Wrap),
         m_issue,
         row({{m_owner, 1}, {m_note, 2}}),
         row({m_ends, m_until, stretch}),
         {ruleCard, 1},
         m_error,
         m_buttons},
        10));
    layout()->setContentsMargins(20, 18, 20, 18);
    // A finding with no error is known by its jobs alone.
    ruleCard->setVisible(!m_mark.rule.texts.isEmpty() || m_mark.finding.isEmpty());
    resize(fontMetrics().averageCharWidth() * 100, ruleCard->isHidden() ? 0 : fontMetrics().height() * 34);
    m_issue->setFocus();

    connect(m_ends, &QCheckBox::toggled, m_until, &QWidget::setEnabled);
    connect(m_issue, &QLineEdit::textChanged, this, &KnownDialog::validate);
    preview();
}

QWidget *KnownDialog::buildRule()
{
    m_texts->setAccessibleName(Tr::tr("Rule"));
    m_texts->setPlainText(m_mark.rule.texts.join(u'\n'));
    m_texts->setTabChangesFocus(true);
    m_texts->setFixedHeight(fontMetrics().height() * 4);
    m_isPattern->setChecked(m_mark.rule.isPattern);

    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(300ms);
    connect(&m_typingPause, &QTimer::timeout, this, &KnownDialog::preview);
    connect(m_isPattern, &QCheckBox::toggled, this, &KnownDialog::preview);
    connect(m_texts, &QPlainTextEdit::textChanged, this, [this] {
        m_matching.cancel();
        m_isRuleUsable = false;
        validate();
        m_typingPause.start();
    });
    return new Card(column({new Label(Tr::tr("The mark applies to failures that have these lines, in this order:"),
                                      Tone::Plain, Label::Fit::Wrap),
                            m_texts,
                            m_isPattern,
                            m_summary,
                            {m_matches, 1}},
                           6));
}

KnownRule KnownDialog::rule() const
{
    QStringList texts = m_texts->toPlainText().split(u'\n');
    texts.removeIf([](const QString &text) { return text.trimmed().isEmpty(); });
    return {texts, m_isPattern->isChecked(), m_mark.rule.excludesLog};
}

void KnownDialog::preview()
{
    m_isRuleUsable = rule().texts.isEmpty() && !m_mark.finding.isEmpty();
    validate();
    m_matches->setTable({});
    m_summary->setSummary({{},
                           m_isRuleUsable ? Tr::tr("Without a rule, the mark applies only to this finding.")
                                          : Tr::tr("Looking through the stored history…")});
    if (m_isRuleUsable)
        return;
    m_matching.start(
        m_queries.ask(&Index::errorsMatching, m_project, rule()), [this](const Result<RuleMatches> &matches) {
            if (!matches)
                return m_summary->setSummary({matches.error().message});
            Table table{
                {{Tr::tr("Error"), Fit::Wide}, {Tr::tr("Failures"), Fit::Number}, {Tr::tr("Last seen"), Fit::Number}}};
            for (const auto &[error, count, lastSeen] : matches->errors)
                table.add(error.key, {{.text = error.headline()}, Cell::number(count), Cell::age(lastSeen, m_now)});
            m_matches->setTable(std::move(table));
            m_summary->setSummary(ruleMatchesText(*matches));
            m_isRuleUsable = !matches->fault;
            validate();
        });
}

void KnownDialog::validate()
{
    const QString address = m_issue->text().trimmed();
    const bool isAddress = address.isEmpty() || isWebAddress(address);
    m_error->setText(Tr::tr("Give the issue's whole address, from https:// on."));
    m_error->setVisible(!isAddress);
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(isAddress && m_isRuleUsable);
}

KnownIssue KnownDialog::mark() const
{
    return {.issue = m_issue->text().trimmed(),
            .owner = m_owner->text().trimmed(),
            .note = m_note->text().trimmed(),
            .until =
                m_ends->isChecked() ? std::optional(toTime(m_until->date().addDays(1).startOfDay())) : std::nullopt,
            .rule = rule(),
            .finding = m_mark.finding,
            .state = m_mark.state,
            .since = m_now + 1s};
}

} // namespace runboard
