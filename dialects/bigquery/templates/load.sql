{## stage ##}
create or replace temporary table {{ stage }}{% if build.Settings.kms_key_name %}
options (kms_key_name = {{ build.Settings.kms_key_name|literal:d }}){% endif %} as (
{% with_first %}{{ query }}{% endwith_first %}
);

{## merge.also ##}
{% use "any_partition" with field=dest|add:"."|add:build.Settings.partition_by.field %}

{## insert_overwrite ##}
{% set partition = build.Settings.partition_by %}{% set listed = build.Settings.partitions %}
{% set field = dest|add:"."|add:partition.field %}
{% compound %}
{% if not listed %}
-- Replace the partitions that the query has rows for. As constants, they spare BigQuery reading the others.
set (drydock_partitions, drydock_null_partition) = (
    select as struct
        array_agg(distinct {% use "partition_of" with field=partition.field %} ignore nulls),
        countif({{ partition.field }} is null) > 0
    from {{ stage }}
);

{% endif %}
merge into {{ aliased_target }}
{% if columns %}
using {{ stage }} as DBT_INTERNAL_SOURCE
{% else %}
using (
    -- The union matches the columns by name, and gives them in the table's order.
    (select * from {{ target }} where {{ partition.field }} is null limit 0)
    {% if load.Schema.Policy == "ignore" %}inner{% else %}left outer{% endif %} union all by name
    select * from {{ stage }}
) as DBT_INTERNAL_SOURCE
{% endif %}
on false
when not matched by source and (
{% if listed %}
    {% use "partition_of" %} in ({{ listed|join:", " }})
{% for value in listed %}{% if value|trim|lower == "null" %}
    or {{ field }} is null
{% endif %}{% endfor %}
{% else %}
    {% use "partition_of" %} in unnest(drydock_partitions)
    or {{ field }} is null and drydock_null_partition
{% endif %}
){% if partition.range %}{% use "any_partition" %}{% endif %} then delete
when not matched then insert {% if columns %}(
    {{ columns.Names }}
) values (
    {{ columns.Values }}
){% else %}row{% endif %}{% endcompound %};

{## any_partition ##}
{# Satisfies require_partition_filter on "field", and leaves no row out. #}
{% if build.Settings.partition_by and build.Settings.require_partition_filter %}{{ " " }}and ({{ field }} is null or {{ field }} is not null){% endif %}

{## live_columns ##}
{% macro joined(item, separator) %}string_agg({{ item }}, '{{ separator }}' order by ordinal_position){% endmacro %}
{% if load.Template == "insert_overwrite" %}
{# A computed statement could not read the script's variables, so a union binds the columns (docs: Query syntax, BY NAME). #}
{% if expected %}
{% use "why_live" %}
{% compound %}
if array_to_string(dbt_names, ', ') = {{ stored_names()|join:", "|literal:d }} then
    {{ plain }}
else
    {{ by_name }}
end if{% endcompound %};
{% else %}
{{ by_name }}
{% endif %}
{% else %}
{% use "why_live" %}
{% compound %}
begin
    declare {% use "list_variables" with between=", " %} string;
    set ({% use "list_variables" with between=", " %}) = (
        select as struct
            {% use "column_lists" %}
        from unnest(dbt_names) as column_name with offset as ordinal_position, unnest(['`' || column_name || '`']) as name
    );

{% use "plain_or_computed" %}
end{% endcompound %};
{% endif %}

{## sync_columns ##}
{% role guard %}
{% use "why_fit" %}
call {{ target.Namespace }}.drydock_v2_fit({{ target.Stored.Identifier|literal:d }}, {{ stage.String|literal:d }}, '{{ change.Policy }}', dbt_names);

{## alter_columns ##}
{# The catalog may be stale, so sync_columns decides. #}
