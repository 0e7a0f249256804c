package dev.windrow.internal.bind;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Specializer;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.format.spelling.DirectoryCells;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.scan.Skipped;
import dev.windrow.internal.scan.Skipping;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A filter on a binder's rows, for one file. */
public record BoundFilter(
        ScanFilter filter, Binder binder, Map<String, @Nullable String> directoryValues, Skipped counts)
        implements Skipping {
    @Override
    public DataType schema() {
        return binder.schema();
    }

    @Override
    public @Nullable Conversion conversion(DataType stored, DataType wanted) {
        Kind from = stored.kind();
        Kind to = wanted.kind();
        if (from == to || (from == Kind.BYTES && to == Kind.STRING)) {
            return to.isScalar() ? new Converting(from, to, null, true) : null;
        }
        try {
            Conversions.Rule rule = Conversions.find(stored, wanted, binder.zone());
            ZoneId zone = binder.zone() == null ? stored.zone() : binder.zone();
            return rule == null
                    ? null
                    : new Converting(
                            from, to, rule, zone == null || zone.getRules().isFixedOffset());
        } catch (BadValue e) {
            return null;
        }
    }

    /** Whether a directory has the name of a top-level field. */
    public boolean hasDirectory(String name) {
        int field = schema().fieldNames().indexOf(name);
        try {
            return field >= 0 && new DirectoryCells(schema(), directoryValues, binder.zone()).fills(field);
        } catch (Failure e) {
            return false;
        }
    }

    /** A directory that does not suit its component rules nothing out, so that reading reports it. */
    @Override
    public boolean mayPassWithoutColumn(ScanFilter.Test test) {
        int field = schema().fieldNames().indexOf(test.path().get(0));
        try {
            DirectoryCells cells = new DirectoryCells(schema(), directoryValues, binder.zone());
            return field < 0 || test.mayPass(cells.fills(field) ? cells.get(field) : null);
        } catch (Failure e) {
            return true;
        }
    }

    @Override
    public void checkTypes(DataType stored) {
        if (!binder.hasComponents()) {
            return;
        }
        StructBuilder rows = new StructBuilder(binder.javaType(), stored, "", binder.zone(), Specializer.NONE);
        for (int field = 0; field < stored.fields().size(); field++) {
            rows.build(field, Vector.flat(stored.field(field).type(), 0), 0);
        }
    }

    private record Converting(Kind from, Kind to, Conversions.@Nullable Rule rule, boolean fixedOffset)
            implements Conversion {
        /** More than clocks have ever been put back by. */
        private static final int DAYS_OF_DOUBT = 2;

        @Override
        public @Nullable Object value(Object stored) throws BadValue {
            if (rule != null) {
                return rule.apply(stored);
            }
            return from == to ? stored : Vector.text((byte[]) stored, 0, ((byte[]) stored).length);
        }

        @Override
        public boolean keepsOrder() {
            return rule == null || from.isNumber() || from.hasDate();
        }

        @Override
        public @Nullable Object bound(Object stored, boolean upper) throws BadValue {
            Object value = value(stored);
            // A later instant has an earlier local time when the clocks go back.
            if (from == Kind.INSTANT && !fixedOffset && value instanceof LocalDateTime local) {
                return local.plusDays(upper ? DAYS_OF_DOUBT : -DAYS_OF_DOUBT);
            }
            return value;
        }
    }
}
