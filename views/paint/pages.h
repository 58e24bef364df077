#pragma once

#include <QPainter>
#include <QPdfWriter>
#include <functional>

#include "core/base/files.h"

namespace sonde {

// An A4 document that is laid out from top to bottom, in pixels of 1/96 inch. Text is never read as markup.
class Pages {
public:
    struct Column {
        QString title;
        double weight = 1.0;
        bool is_number = false;
    };
    struct Row {
        QStringList cells;
        QColor tint = Qt::transparent;
    };

    Pages(const Path& path, const QString& title, QString footer);

    // A heading stays on the page of what follows it.
    void heading(const QString& text, int size_px = 14);
    void paragraph(const QString& text, const QColor& tint = Qt::transparent);
    // Cells wrap, and the headings repeat on each page.
    void table(const std::vector<Column>& columns, const std::vector<Row>& rows, double least_row_px = 0.0);
    void figure(double height_px, const std::function<void(QPainter&, const QRectF& frame)>& draw);
    void new_page();
    // False if the file could not be written.
    [[nodiscard]] bool finish();

private:
    void make_room(double height_px);
    void sign_page();

    QPdfWriter writer_;
    QPainter painter_;
    QString footer_;
    std::vector<std::pair<QString, int>> waiting_headings_;
    double y_px_;
    int page_ = 1;
};

// Makes the pages under their title, has `fill` write them, and moves the file into place.
void write_document(const Path& path, const QString& title, const std::function<void(Pages&)>& fill);

}  // namespace sonde
