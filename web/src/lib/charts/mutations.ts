import { graphql } from '$lib/api';

export const EditChart = graphql(`
  mutation EditChart($input: EditChartInput!) {
    editChart(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const CopyChart = graphql(`
  mutation CopyChart($input: CopyChartInput!) {
    copyChart(input: $input) {
      chart {
        id
      }
      errors {
        code
        message
        field
      }
    }
  }
`);

export const MergeCharts = graphql(`
  mutation MergeCharts($input: MergeChartsInput!) {
    mergeCharts(input: $input) {
      chart {
        id
      }
      errors {
        code
        message
        field
      }
    }
  }
`);

export const ReverifyChart = graphql(`
  mutation ReverifyChart($input: ReverifyChartInput!) {
    reverifyChart(input: $input) {
      chart {
        id
      }
      errors {
        code
        message
        field
      }
    }
  }
`);

export const ConsumeChart = graphql(`
  mutation ConsumeChart($input: ConsumeChartInput!) {
    consumeChart(input: $input) {
      charted
      surveyed
      rumored
      stale
      errors {
        code
        message
        field
      }
    }
  }
`);

export const GiveChart = graphql(`
  mutation GiveChart($input: GiveChartInput!) {
    giveChart(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const ShareChart = graphql(`
  mutation ShareChart($input: ShareChartInput!) {
    shareChart(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const RevokeGrant = graphql(`
  mutation RevokeGrant($input: RevokeGrantInput!) {
    revokeGrant(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const ArchiveChart = graphql(`
  mutation ArchiveChart($input: ArchiveChartInput!) {
    archiveChart(input: $input) {
      entry {
        status
      }
      errors {
        code
        message
        field
      }
    }
  }
`);

export const DestroyChart = graphql(`
  mutation DestroyChart($input: DestroyChartInput!) {
    destroyChart(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const CreateChart = graphql(`
  mutation CreateChart($input: CreateChartInput!) {
    createChart(input: $input) {
      errors {
        code
        message
        field
      }
      chart {
        id
        title
      }
    }
  }
`);

export const ChartPlace = graphql(`
  mutation ChartPlace($input: ChartPlaceInput!) {
    chartPlace(input: $input) {
      chart {
        id
      }
      errors {
        code
        message
        field
      }
    }
  }
`);
