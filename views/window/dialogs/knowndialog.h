#pragma once

#include "models/domain/base/request.h"
#include "models/index/queries.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/lists/tableview.h"
#include <QCheckBox>
#include <QDateEdit>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTimer>
#include <QWidget>

namespace runboard {

/// Takes an issue, an owner, a note and an end date for a problem, and shows what its rule matches before that is kept.
class KnownDialog : public QDialog
{
public:
    KnownDialog(Queries &queries, const Scope &scope, const QString &title, KnownIssue mark, QWidget *parent);

    KnownIssue mark() const;

private:
    QWidget *buildRule();
    KnownRule rule() const;
    void preview();
    void validate();

    Queries &m_queries;
    ProjectId m_project;
    Time m_now;
    KnownIssue m_mark;
    bool m_isRuleUsable = false;
    Request m_matching;
    QTimer m_typingPause;

    QLineEdit *m_issue;
    QLineEdit *m_owner;
    QLineEdit *m_note;
    QCheckBox *m_ends;
    QDateEdit *m_until = new QDateEdit;
    QPlainTextEdit *m_texts = new QPlainTextEdit;
    QCheckBox *m_isPattern;
    SummaryLabel *m_summary = new SummaryLabel;
    TableView *m_matches;
    Label *m_error = new Label({}, Tone::Bad, Label::Fit::Wrap);
    QDialogButtonBox *m_buttons;
};

} // namespace runboard
