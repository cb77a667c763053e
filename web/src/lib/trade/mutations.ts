import { graphql } from '$lib/api';

export const ListChart = graphql(`
  mutation ListChart($input: ListChartInput!) {
    listChart(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const DelistChart = graphql(`
  mutation DelistChart($input: DelistChartInput!) {
    delistChart(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const BuyChart = graphql(`
  mutation BuyChart($input: BuyChartInput!) {
    buyChart(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const PostContract = graphql(`
  mutation PostContract($input: PostContractInput!) {
    postContract(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const TakeContract = graphql(`
  mutation TakeContract($input: TakeContractInput!) {
    takeContract(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const DropContract = graphql(`
  mutation DropContract($input: DropContractInput!) {
    dropContract(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const FulfillContract = graphql(`
  mutation FulfillContract($input: FulfillContractInput!) {
    fulfillContract(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const CancelContract = graphql(`
  mutation CancelContract($input: CancelContractInput!) {
    cancelContract(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);
